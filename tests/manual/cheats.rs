//! What runs the cheat sheet: a value for each of its named parameters, and a game in whose `update`
//! and `draw` its lines are called.

#![expect(non_upper_case_globals, reason = "the cheat sheet shows these as parameters")]
#![expect(missing_docs, reason = "the cheat sheet describes the parameters")]

pub use engine::prelude::*;
use std::cell::Cell;

/// Declares constants by their type.
macro_rules! parameters {
    ($($type:ty: $($($name:ident)+ = $value:expr),+;)*) => {
        $($($(pub const $name: $type = $value;)+)+)*
    };
}

parameters! {
    Vec2:
        position center from point = vec2(100.0, 100.0),
        to target = vec2(200.0, 150.0),
        size offset motion velocity gravity force impulse = vec2(30.0, 20.0),
        direction = Vec2::X;
    [Vec2; 3]: points = [from, to, vec2(120.0, 200.0)];
    [engine::Vertex2d; 3]: vertices = [engine::Vertex2d::new(position, Vec2::ZERO, color); 3];
    IVec2: start = ivec2(1, 1), goal = ivec2(8, 5);
    Rect: rect = Rect::new(0.0, 0.0, 16.0, 16.0), bounds = Rect::new(0.0, 0.0, 2000.0, 1000.0);
    Color: color top_color horizon_color bottom_color ambient_color = Color::GOLD;
    physics::Segment: other_segment = physics::Segment { a: Vec2::ZERO, b: target };
    f32:
        width height = 320.0,
        x y radius distance margin font_size start_size end_size slowest per_second = 10.0,
        thickness factor density = 2.0,
        angle start_angle sweep_angle spread_angle field_of_view = 0.8,
        seconds half_life attack decay release = 0.2,
        volume strength probability hue opacity sustain feedback friction bounciness damping = 0.5,
        hertz end_hertz beats_a_minute speed fastest torque max_force = 120.0;
    u32: pixels_wide pixels_high = 640, delay interval steps_a_beat = 2;
    u64: seed version = 1;
    usize: count = 3;
    &[u8]: png_bytes = include_bytes!("../../template/icon.png");
    &str:
        text = "Hello",
        folder = "assets/breakout/levels",
        txt_file = "assets/breakout/levels/01.txt",
        png_file = "template/assets/star.png",
        wav_file = "template/assets/chime.wav",
        ttf_file = "assets/dungeon/fonts/arabic.ttf",
        obj_file = "assets/breakout/models/box.obj",
        glb_file = "assets/islands/hero.glb",
        wgsl_file = "assets/plastic/plastic.wgsl",
        json_file = "assets/platformer/fox.json",
        tmx_file = "assets/platformer/level.tmx",
        golden_png = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/manual/black.png");
}

/// The same, with the vectors in 3D.
pub mod three_d {
    pub use super::*;

    parameters! {
        Vec3:
            position center target = Vec3::ZERO,
            eye size motion = vec3(2.0, 3.0, 4.0),
            direction normal = Vec3::NEG_Y;
    }
}

/// The game that the section on tests plays.
#[derive(Clone)]
pub struct MyGame {
    pub score: u32,
}

impl Game for MyGame {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self { score: 0 })
    }

    fn update(&mut self, _: &mut Context) {
        self.score += 1;
    }

    fn draw(&self, _: &mut Frame) {}

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.score);
    }
}

pub fn config() -> Config {
    Config::new("My Game").window(64, 36).snapshots::<MyGame>()
}

/// Plays a game so that each of its methods is called.
pub fn try_out<G: Game>(config: Config) {
    let mut test = Harness::<G>::new(config, &["--easy", "--level", "2"]).unwrap();
    assert!(test.ticks(1).assert_replays().draw().is_empty());
    assert!(test.summary().contains("score=0"));
    assert!(test.close().ticks(1).has_quit());
}

/// The lines of a section that belong in `draw`, and those that belong in `update`.
type Draw = Box<dyn FnOnce(&mut Frame)>;
type Update = Box<dyn FnOnce(&mut Context) -> Result<Draw>>;

/// A game that runs a section's lines once.
#[derive(Default)]
struct Stage {
    update: Option<Update>,
    draw: Cell<Option<Draw>>,
}

impl Game for Stage {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, cx: &mut Context) {
        let lines = self.update.take().unwrap();
        self.draw.set(Some(lines(cx).unwrap()));
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw.take().unwrap()(frame);
    }
}

/// Calls `lines` in a tick. They end with [`in_draw`] or [`done`].
pub fn in_update(lines: impl FnOnce(&mut Context) -> Result<Draw> + 'static) {
    in_update_with(|config| config, lines);
}

/// The same, for a section that needs more in its `Config`.
pub fn in_update_with(
    configure: fn(Config) -> Config,
    lines: impl FnOnce(&mut Context) -> Result<Draw> + 'static,
) {
    let config = configure(Config::new("Cheats").flag("easy", "").option("level", "N", ""));
    let mut test =
        Harness::<Stage>::new(config, &["--assets", env!("CARGO_MANIFEST_DIR")]).unwrap();
    test.game.update = Some(Box::new(lines));
    let problems = test.ticks(1).draw();
    assert!(problems.is_empty(), "{problems:?}");
    assert!(
        test.game.update.is_none() && test.game.draw.take().is_none(),
        "some lines did not run"
    );
}

/// Has `lines` called in the frame after that tick.
pub fn in_draw(lines: impl FnOnce(&mut Frame) + 'static) -> Result<Draw> {
    Ok(Box::new(lines))
}

/// Ends a section that draws nothing.
pub fn done() -> Result<Draw> {
    in_draw(|_| {})
}

/// What the rows of the menu change.
pub struct MenuValues {
    pub on: bool,
    pub lives: u32,
    pub pace: u32,
    pub name: String,
    pub scores: Scores,
}

/// As [`in_update`], with values and an action for a menu's rows.
pub fn in_menu(lines: impl FnOnce(&mut Context, MenuValues) -> Result<Draw> + 'static) {
    in_update(|cx| {
        cx.bind("jump", &[Key::Space]);
        let scores = Scores::highest(&cx.saves, "scores");
        lines(cx, MenuValues { on: true, lives: 3, pace: 0, name: String::new(), scores })
    });
}
