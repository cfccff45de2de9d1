//! Arguments that make no sense, and stale handles, in the kit and in sound.

use crate::support::ODD;
use engine::prelude::*;

struct Abuser {
    menu: Menu,
    sparks: Particles,
    tween: Tween<Vec2>,
    camera: Camera,
    cell: Rect,
    /// Each a live one, then a freed one.
    sounds: [Sound; 2],
    textures: [Texture; 2],
    fonts: [Font; 2],
    voice: Voice,
}

/// Mostly a number that might make sense, so that calls get past their first check.
fn odd(rng: &mut Rng) -> f32 {
    let first = if rng.chance(0.7) { 6 } else { 0 };
    ODD[rng.range(first..ODD.len())]
}

impl Game for Abuser {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("none", &[]);
        let sounds = [(); 2].map(|()| cx.add(Synth::sine(440.0)));
        let textures = [(); 2].map(|()| cx.add(Image::new(2, 2, Color::RED)));
        let fonts = [Font::REGULAR, cx.add(engine::Typeface::new(notosans::ITALIC_TTF)?)];
        let voice = cx.audio.play(sounds[1]).looping().voice();
        cx.free(sounds[1]);
        cx.free(textures[1]);
        cx.free(fonts[1]);
        let (menu, sparks, tween, cell) = Default::default();
        let camera = Camera::new(Vec2::ZERO);
        Ok(Self { menu, sparks, tween, camera, cell, sounds, textures, fonts, voice })
    }

    fn update(&mut self, cx: &mut Context) {
        // The same for a while, so that the player can work the rows.
        let mut rng = Rng::new(cx.ticks() / 16);
        let (which, count) = (rng.range(0..2), [0, 1, 3, u32::MAX][rng.range(0..4)]);
        let n = &mut || odd(&mut rng);
        self.sound(cx, which, n);
        self.motion(cx, which, count, n);
        self.rows(cx, which, count, n);
    }

    fn draw(&self, frame: &mut Frame) {
        self.menu.draw(frame);
        frame.camera(&self.camera, |frame| self.sparks.draw(frame));
        let at = self.tween.at(frame);
        frame.sprite(self.textures[0], at).source(self.cell);
        frame.prompt("[none] [] ][ [é] [<", at).size(at.x).origin(at).font(self.fonts[1]);
        frame.rect(Rect::new(0.0, 0.0, 10.0, 10.0)).color(Color::CYAN);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(&self.menu, &self.tween, &self.camera));
    }
}

impl Abuser {
    fn sound(&mut self, cx: &mut Context, which: usize, n: &mut impl FnMut() -> f32) {
        cx.audio.change(self.voice).volume(n()).pitch(n()).pan(n()).fade_in(n());
        cx.audio.fade_out(self.voice, n());
        self.voice = cx.audio.play(self.sounds[which]).pitch(n()).looping().voice();
        assert_eq!(cx.audio.playing(self.voice), which == 0);
        cx.audio.music(self.sounds[which]).volume(n());
        cx.audio.stop_music(n());
        cx.free(self.sounds[1]);
        cx.input.rumble(Some([0, usize::MAX][which]), n(), n());
        cx.input.set_dead_zone(n());
        assert!(cx.input.direction().is_finite());
        cx.settings.volume = n();
    }

    fn motion(&mut self, cx: &Context, which: usize, count: u32, n: &mut impl FnMut() -> f32) {
        let [a, b, c] = [(); 3].map(|()| vec2(n(), n()));
        let sparks = std::mem::take(&mut self.sparks).speed(n()..n()).life(n()..n()).size(n(), n());
        self.sparks = sparks.gravity(a).drag(n()).spin(n()).sprite(self.textures[which]);
        self.sparks.burst(a, 2).area(b).aim(c, n()).velocity(b);
        self.sparks.stream(cx, a, n().min(99.0));
        self.sparks.tick(cx);
        if self.sparks.count() > 200 {
            self.sparks.clear();
        }
        let mut timer = Timer::every(n());
        timer.advance(n());
        self.tween.go(a, timer.left() + timer.progress(), Ease::Elastic);
        self.tween.tick(cx);
        self.cell = Animation::new(Rect::at(a, b), count, n()).columns(count / 2).source(n());
        self.camera = Camera::new(c);
        self.camera.follow(a, n(), n());
        self.camera.shake(n());
        self.camera.advance(n());
        self.camera.confine(Rect::at(a, b), Rect::at(b, c));
    }

    fn rows(&mut self, cx: &mut Context, which: usize, count: u32, n: &mut impl FnMut() -> f32) {
        self.menu.update(cx, which, |ui| {
            (ui.theme.size, ui.theme.width, ui.theme.rounding) = (n(), n(), n());
            (ui.theme.font, ui.theme.move_sound) = (self.fonts[which], Some(self.sounds[1]));
            ui.hint("before any row");
            if count == 0 {
                return;
            }
            if count == 3 {
                ui.place(Rect::new(n(), n(), n(), n()), n());
            }
            ui.space(n());
            ui.text_field("", &mut "é語".into(), count as usize - 1);
            ui.slider("", &mut n(), n()..=n(), n());
            ui.slider("", &mut (n() as i64), n() as i64..=n() as i64, n() as i64);
            ui.progress("", n());
            ui.choice("", &mut 9, (0..count.min(3) - 1).map(|option| (option, option)));
            ui.binding("", "none");
            ui.scores(&Scores::highest(&ui.cx.saves, ""), Some(usize::MAX), |value| value);
        });
    }
}

#[test]
fn no_argument_panics_or_spoils_the_frame_or_the_replay() {
    let mut test = Harness::<Abuser>::new(Config::new("Abuser").size(300.0, 300.0), &[]).unwrap();
    for seed in 0..600 {
        assert_eq!(test.monkey(seed, 9).draw(), []);
        assert!((0.0..=1.0).contains(&test.context().settings.volume));
        if seed % 200 == 0 {
            assert_eq!(test.ticks(9).image().unwrap().pixel(5, 5), Color::CYAN, "seed {seed}");
        }
    }
    test.assert_replays();
}
