//! What the game sounds like. Nothing here changes the game.

use crate::rules::Event;
use engine::prelude::*;

#[derive(Clone)]
pub struct Sounds {
    pub paddle: Sound,
    pub wall: Sound,
    pub goal: Sound,
}

impl Sounds {
    pub fn play(&self, cx: &mut Context, events: &[Event]) {
        for &event in events {
            let sound = match event {
                Event::Wall { .. } => self.wall,
                Event::Return { .. } => self.paddle,
                Event::Goal { .. } => self.goal,
            };
            cx.audio.play(sound);
        }
    }

    pub fn load(cx: &mut Context) -> Result<Self> {
        let bass = Synth::saw(110.0).volume(0.1).low_pass(500.0);
        let bell = Synth::sine(440.0).volume(0.06).fm(2.0, 1.0).echo(0.4, 0.4);
        let song = Song::new(112.0, 2)
            .track(bass, "A2 . A2 A3 . A2 G2 . | F2 . F2 F3 . F2 G2 .")?
            .track(bell, "E5 . . C5 . . B4 . | A4 .:7 | E5 . . G5 . . D5 . | C5 .:7")?;
        let music = cx.add(song);
        cx.audio.music(music);
        Ok(Self {
            paddle: cx.load("chime.wav")?,
            wall: cx.add(Synth::triangle(220.0)),
            goal: cx.add(Synth::saw(660.0).slide(110.0, 0.3).low_pass(2000.0).echo(0.15, 0.4)),
        })
    }
}
