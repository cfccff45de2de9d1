//! The sounds that only a match has.

use super::{D5, Sounds, Whose, blip, ratio};
use crate::rules::{Event, MatchEvent, Phase, Versus};
use engine::prelude::*;

#[derive(Clone)]
pub struct MatchSounds {
    pub rise: Sound,
    /// An attack leaves, and lands about half a second later.
    send: Sound,
    block: Sound,
    alarm: Sound,
    knock_out: Sound,
}

impl MatchSounds {
    pub fn new(cx: &mut Context) -> Self {
        let boom = |volume, seconds| blip(Synth::sine(110.0).slide(36.7, seconds), volume, seconds);
        let rubble = |volume, seconds| blip(Synth::noise().low_pass(700.0), volume, seconds);
        let whoosh = Synth::noise().low_pass(500.0).sweep(5000.0, 0.4).resonance(0.4);
        let whoosh = whoosh.volume(0.14).envelope(0.15, 0.3, 0.0, 0.0);
        let beep = |note| blip(Synth::square(D5 * ratio(note)).low_pass(2000.0), 0.09, 0.14);
        Self {
            rise: cx.add(boom(0.3, 0.3).layer(rubble(0.3, 0.25))),
            send: cx.add(whoosh.layer(boom(0.2, 0.15).delay(0.45))),
            block: cx.add(blip(Synth::sine(2.0 * D5).fm(1.41, 2.5), 0.14, 0.3)),
            alarm: cx.add(beep(7.0).layer(beep(3.0).delay(0.14)).layer(beep(7.0).delay(0.28))),
            knock_out: cx.add(boom(0.32, 0.9).layer(rubble(0.25, 0.7))),
        }
    }
}

impl Sounds {
    /// Plays and rumbles an event of a match. `whose` says what each player is to this machine.
    pub fn react_to_match(
        &self,
        cx: &mut Context,
        versus: &Versus,
        event: MatchEvent,
        whose: impl Fn(usize) -> Whose,
    ) {
        match event {
            // Both levels rise in the same tick, and one chime is enough.
            MatchEvent::Well(1, Event::LevelUp) if whose(1) == Whose::Shared(1) => {}
            MatchEvent::Well(player, event) => {
                let falling = versus.sides[player].round.falling.piece;
                self.react_to_event(cx, event, falling, whose(player));
            }
            MatchEvent::Sent(player, ..) => {
                cx.audio.play(self.versus.send);
                let target = 1 - player;
                if versus.sides[target].in_danger() && whose(target) != Whose::Theirs {
                    whose(target).play(cx, self.versus.alarm, 1.0, 0.0);
                }
            }
            MatchEvent::Cancelled(player, _) => whose(player).play(cx, self.versus.block, 1.0, 0.0),
            MatchEvent::Counted(_) => {
                cx.audio.play(self.count);
            }
            MatchEvent::Began(Phase::Playing) => {
                cx.audio.play(self.count).pitch(2.0);
            }
            MatchEvent::Began(Phase::KnockOut(winner)) => {
                cx.audio.play(self.versus.knock_out);
                if winner.is_some_and(|winner| whose(winner) != Whose::Theirs) {
                    cx.audio.play(self.won);
                }
            }
            MatchEvent::Began(Phase::Countdown | Phase::Over(_)) => {}
        }
    }
}
