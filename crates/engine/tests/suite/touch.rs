//! Fingers, gestures, on-screen controls and the safe area.

use engine::{Harness, prelude::*};

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Pond {
    has_controls: bool,
    /// The gestures and the presses, in order.
    log: Vec<String>,
    dragged: Vec2,
    zoom: f32,
    walked: Vec2,
}

impl Game for Pond {
    fn load(cx: &mut Context) -> Result<Self> {
        for action in ["left", "right", "jump", "fire", "pause", "serve"] {
            cx.bind(action, &[Key::Z, Key::PadA]);
        }
        cx.bind_axis("run", "left", "right");
        Ok(Self { has_controls: cx.flag("controls"), zoom: 1.0, ..Self::default() })
    }

    fn update(&mut self, cx: &mut Context) {
        let input = &mut cx.input;
        let actions = ["left", "right", "jump", "fire", "pause", "serve"];
        self.log.extend(actions.into_iter().filter(|&it| input.pressed(it)).map(String::from));
        self.log
            .extend(input.pressed(Key::MouseLeft).then(|| format!("click {}", input.pointer())));
        self.log.extend(input.tapped().map(|place| format!("tap {place}")));
        self.log.extend(input.swiped().map(|way| format!("swipe {way}")));
        self.dragged += input.dragged().map_or(Vec2::ZERO, |touch| touch.motion);
        self.zoom *= input.pinched().map_or(1.0, |pinch| pinch.scale);
        self.walked += input.direction();
        if self.has_controls {
            input.touch_controls(|pad| {
                pad.stick().actions(["left", "right", "", ""]);
                pad.button("jump", "Hop");
                pad.button("fire", "Fire");
                pad.button("back", "Out").at(Rect::new(100.0, 100.0, 1.0, 1.0));
                pad.pause("pause");
                pad.tap("serve");
            });
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.touch_controls();
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.log.len()).add(&self.dragged).add(&self.zoom).add(&self.walked);
    }
}

type Test = Harness<Pond>;

const A: Vec2 = vec2(300.0, 200.0);
const B: Vec2 = vec2(500.0, 200.0);

fn config() -> Config {
    let config = Config::new("Pond").portrait(400.0, 600.0).scale(Scale::Expand);
    config.flag("controls", "").snapshots::<Pond>()
}

fn pond(flags: &[&str]) -> Test {
    let mut test = Test::new(config(), flags).unwrap();
    test.ticks(1);
    test
}

fn log(test: &mut Test) -> String {
    std::mem::take(&mut test.game.log).join("; ")
}

fn control(test: &mut Test, action: &str) -> Rect {
    test.context().input.touch_control(action).unwrap()
}

#[test]
fn the_first_finger_is_the_mouse_and_the_second_is_not() {
    let mut test = pond(&[]);
    test.touch(0, A).touch(0, A + 5.0).touch(1, B).ticks(40).lift(0).touch(1, B + 5.0).ticks(2);
    assert_eq!(log(&mut test), "click [300, 200]");
    let input = &test.context().input;
    assert_eq!((input.pointer(), input.device()), (A + 5.0, Device::Mouse));
    assert!(input.using_touch() && !input.held(Key::MouseLeft));
    assert_eq!(input.touches().map(|touch| touch.start).collect::<Vec<_>>(), [B]);
    assert!(!test.point(Vec2::ONE).ticks(1).context().input.using_touch());
}

#[test]
fn every_tap_within_a_frame_is_seen() {
    let mut test = pond(&[]);
    test.touch(0, A).lift(0).touch(0, B).lift(0).ticks(5);
    assert_eq!(
        log(&mut test),
        "click [300, 200]; tap [300, 200]; click [500, 200]; tap [500, 200]"
    );
}

#[test]
fn a_fast_drag_is_a_swipe_and_a_slow_or_stopped_one_is_not() {
    let mut test = pond(&[]);
    test.drag(A, B, 100).touch(0, A).ticks(1).touch(0, B).ticks(20).lift(0).ticks(1);
    assert_eq!(log(&mut test), "click [300, 200]; click [300, 200]");
    assert!(test.game.dragged.abs_diff_eq(vec2(390.0, 0.0), 0.01), "{}", test.game.dragged);
    test.drag(B, A, 5).drag(A, A + vec2(20.0, 60.0), 5);
    assert_eq!(log(&mut test), "click [500, 200]; swipe [-1, 0]; click [300, 200]; swipe [0, 1]");
}

#[test]
fn a_pinch_zooms_and_is_no_other_gesture() {
    let mut test = pond(&[]);
    test.pinch(A, 100.0, 250.0, 5);
    test.touch(0, A).touch(1, B).ticks(1).touch(1, B + B - A).ticks(1).lift(0).lift(1).ticks(1);
    assert!((test.game.zoom - 5.0).abs() < 1e-4, "{}", test.game.zoom);
    assert_eq!(log(&mut test), "click [250, 200]; click [300, 200]");
    assert_eq!(test.game.dragged, Vec2::ZERO);
}

#[test]
fn a_second_finger_taps_while_the_first_steers() {
    let mut test = pond(&[]);
    test.touch(0, Vec2::ZERO).ticks(1).touch(0, A).ticks(1).tap_at(B);
    assert_eq!(log(&mut test), "click [0, 0]; tap [500, 200]");
}

#[test]
fn a_cancelled_touch_or_a_lost_focus_chooses_nothing_and_holds_nothing() {
    let mut test = pond(&["--controls"]);
    let jump = control(&mut test, "jump").center();
    test.touch(0, A).ticks(1).cancel_touch(0).ticks(1);
    test.touch(0, A).touch(1, jump).ticks(1).focus(false).ticks(1);
    assert!(test.context().input.released("jump"));
    test.focus(true).lift(0).ticks(2);
    assert_eq!(log(&mut test), "click [300, 200]; jump; click [300, 200]");
    assert_eq!(test.context().input.idle_ticks(), 2);
}

#[test]
fn thumbs_work_the_stick_and_slide_between_buttons_without_clicking() {
    let mut test = pond(&["--controls"]);
    let [stick, jump, fire, pause] =
        ["left", "jump", "fire", "pause"].map(|action| control(&mut test, action).center());
    test.touch(0, stick).touch(1, jump).ticks(1).touch(0, stick + vec2(300.0, 0.0)).ticks(1);
    let input = &test.touch(1, fire).ticks(1).context().input;
    assert_eq!((input.value("run"), input.direction()), (1.0, Vec2::X));
    assert!(
        input.released("jump") && input.held(Player(0, "fire")) && !input.held(Player(1, "fire"))
    );
    assert_eq!(input.touches().count(), 0);
    test.touch(1, pause).touch(0, stick - vec2(14.0, 0.0)).ticks(1);
    assert!((-0.4..-0.1).contains(&test.context().input.value("run")));
    test.tap_at(pause).tap_at(A);
    assert_eq!(log(&mut test), "jump; right; fire; pause; click [300, 200]; serve; tap [300, 200]");
    assert!(test.touch(2, vec2(115.0, 115.0)).ticks(1).context().input.cancelled());
}

#[test]
fn controls_that_are_taken_away_let_go() {
    let mut test = pond(&["--controls"]);
    let jump = control(&mut test, "jump").center();
    test.touch(0, jump).ticks(1).game.has_controls = false;
    assert!(test.ticks(2).context().input.released("jump"));
    test.lift(0).ticks(1);
    assert_eq!(log(&mut test), "jump");
}

#[test]
fn prompts_and_controls_follow_the_device_in_use() {
    let mut test = pond(&["--controls"]);
    let is_drawn = |test: &mut Test| crate::support::ink(&test.image().unwrap()) > 0.0;
    let labels = |test: &mut Test| {
        ["jump", "serve"].map(|action| test.context().input.label(Player(0, action)).to_owned())
    };
    assert!(!is_drawn(&mut test) && labels(&mut test) == ["Z", "Z"]);
    test.tap_at(A).player(1).tap(Key::PadA);
    assert!(is_drawn(&mut test) && labels(&mut test) == ["Hop", "Tap"]);
    test.player(0).tap(Key::PadA);
    assert!(!is_drawn(&mut test) && labels(&mut test) == ["A", "A"]);
}

#[test]
fn controls_are_large_enough_apart_and_in_the_safe_area_either_way_up() {
    let mut test = pond(&["--controls"]);
    for (width, height, safe_points) in
        [(390, 844, vec2(390.0, 763.0)), (568, 320, vec2(474.0, 299.0))]
    {
        let cx = test.phone(width, height).ticks(1).context();
        let (view, safe, point) = (cx.view(), cx.safe_area(), cx.units_per_point());
        assert!((view.size() / point).abs_diff_eq(vec2(width as f32, height as f32), 0.01));
        assert!((safe.size() / point).abs_diff_eq(safe_points, 0.01));
        let rects = ["left", "jump", "fire", "pause"].map(|action| control(&mut test, action));
        for rect in rects {
            assert!(rect.size().min_element() > 43.99 * point);
            assert!(safe.contains(rect.min) && safe.contains(rect.max));
            assert_eq!(rects.iter().filter(|other| other.overlaps(rect)).count(), 1);
        }
    }
    assert_eq!(test.phone(390, 844).ticks(1).context().view().width(), 400.0);
    test.assert_replays();
}

#[test]
fn black_bars_keep_the_view_clear_of_a_notch() {
    let mut test = Test::new(config().scale(Scale::Letterbox), &[]).unwrap();
    let cx = test.phone(390, 844).ticks(1).context();
    assert_eq!(cx.safe_area(), cx.view());
}

#[test]
fn random_fingers_replay_and_rewind() {
    let mut test = pond(&["--controls"]);
    test.monkey(3, 1500).assert_replays().assert_rewinds();
    assert!(log(&mut test).contains("tap") && test.game.dragged != Vec2::ZERO);
}

#[cfg(feature = "serde")]
#[test]
fn a_checkpoint_knows_which_finger_holds_the_stick() {
    let run = crate::support::scratch("kept-fingers").join("run");
    let arguments = ["--controls", "--resume", run.to_str().unwrap()];
    let resume = || Test::new(config().checkpoints::<Pond>(), &arguments).unwrap();
    let mut first = resume();
    let stick = control(first.ticks(1), "left");
    first.touch(0, stick.center().with_x(stick.max.x)).ticks(659);
    drop(first);
    assert!(run.with_file_name("run.checkpoints/600.checkpoint").exists());
    assert_eq!(resume().assert_replays().game.walked, vec2(659.0, 0.0));
}

#[test]
fn a_finger_that_stays_on_a_button_through_a_pause_holds_it_without_pressing_it_again() {
    let mut test = pond(&["--controls"]);
    let jump = control(&mut test, "jump").center();
    test.touch(0, jump).ticks(2);
    assert_eq!(log(&mut test), "jump");
    test.game.has_controls = false;
    assert!(!test.ticks(5).context().input.held("jump"));
    test.game.has_controls = true;
    assert!(test.ticks(5).context().input.held("jump"));
    assert_eq!(log(&mut test), "");
    test.lift(0).ticks(1).tap_at(jump);
    assert_eq!(log(&mut test), "jump");
}
