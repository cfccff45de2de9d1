//! Menus, worked by each device.

use engine::{Harness, prelude::*};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Screen {
    #[default]
    Form,
    Settings,
    Playing,
    Paused,
    Entry,
    Scores,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Form {
    ghost: bool,
    level: i32,
    mode: usize,
    name: String,
    named: u32,
}

struct Demo {
    screen: Screen,
    menu: Menu,
    form: Form,
    scores: Scores,
    rank: Option<usize>,
    jumps: u32,
}

impl Game for Demo {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("jump", &[Key::Space, Key::PadA]);
        cx.bind("duck", &[Key::Down, Key::PadDown]);
        let (screen, mut menu, form): (_, Menu, _) = Default::default();
        menu.theme.move_sound = Some(cx.add(Synth::sine(440.0)));
        menu.theme.confirm_sound = Some(cx.add(Synth::sine(880.0)));
        Ok(Self {
            screen,
            menu,
            form,
            scores: Scores::highest(&cx.saves, "best"),
            rank: None,
            jumps: 0,
        })
    }

    fn update(&mut self, cx: &mut Context) {
        if self.screen == Screen::Playing {
            self.jumps += u32::from(cx.input.pressed("jump"));
            if !(cx.input.cancelled() || cx.input.interrupted()) {
                return;
            }
            self.screen = Screen::Paused;
        }
        let next = self.menu.update(cx, self.screen, |ui| match self.screen {
            Screen::Form => form(ui, &mut self.form),
            Screen::Settings => {
                ui.heading("Settings");
                ui.settings();
                ui.heading("Controls");
                ui.bindings(&[("Jump", "jump"), ("Duck", "duck")]);
                (0..10).for_each(|line| ui.label(format_args!("Small print {line}")));
                ui.back().then_some(Screen::Form)
            }
            Screen::Playing | Screen::Paused => {
                let next = (ui.button("Resume") || ui.back()).then_some(Screen::Playing);
                next.or(ui.button("Give up").then_some(Screen::Entry))
            }
            Screen::Entry => {
                self.rank = ui.enter_score(&mut self.scores, self.jumps);
                (self.rank.is_some() || ui.back()).then_some(Screen::Scores)
            }
            Screen::Scores => {
                ui.heading("Best");
                ui.scores(&self.scores, self.rank, |jumps| jumps);
                ui.back().then_some(Screen::Form)
            }
        });
        self.screen = next.unwrap_or(self.screen);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x2b3a55));
        self.menu.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&(self.screen as u8, &self.menu, self.form.level, &self.form.name));
    }
}

fn form(ui: &mut Ui, form: &mut Form) -> Option<Screen> {
    ui.heading("Comet");
    ui.toggle("Ghost", &mut form.ghost);
    ui.hint("Shows where the comet will land.");
    ui.slider("Level", &mut form.level, 0..=20, 2);
    ui.choice("Mode", &mut form.mode, ["Calm", "Brisk", "Wild"].iter().enumerate());
    form.named += u32::from(ui.text_field("Name", &mut form.name, 6));
    ui.progress("Fuel", 0.4);
    let play = ui.button("Play").then_some(Screen::Playing);
    play.or(ui.button("Settings").then_some(Screen::Settings))
}

type Test = Harness<Demo>;

fn start() -> Test {
    let mut test = Test::new(Config::new("Demo"), &["--size", "480x270"]).unwrap();
    test.ticks(1);
    test
}

fn taps(test: &mut Test, keys: &[Key]) {
    keys.iter().for_each(|&key| _ = test.tap(key));
}

fn go_to(test: &mut Test, label: &str) {
    for _ in 0..40 {
        if test.game.menu.focused() == Some(label) {
            return;
        }
        test.tap(Key::Down);
    }
    panic!("the focus never reaches {label:?}");
}

fn choose(test: &mut Test, label: &str) {
    go_to(test, label);
    test.tap(Key::Enter);
}

fn row(test: &Test, label: &str) -> Rect {
    test.game.menu.rows().find(|row| row.0 == label).expect("the row should be there").1
}

/// A point of a row, from (0, 0) at its top left to (1, 1).
fn within(test: &Test, label: &str, x: f32, y: f32) -> Vec2 {
    let rect = row(test, label);
    rect.min + rect.size() * vec2(x, y)
}

fn filled() -> Form {
    Form { ghost: true, level: 20, mode: 2, name: "AL".into(), named: 1 }
}

#[test]
fn the_keyboard_fills_in_a_form() {
    use Key::*;
    let mut test = start();
    taps(&mut test, &[Space, S]);
    test.press(Right).ticks(90).release(Right);
    taps(&mut test, &[Tab, Left, Down]);
    test.type_text(" ALé").tap(Backspace).tap(Enter);
    assert_eq!(test.game.form, filled());
    test.assert_replays();
}

#[test]
fn a_pad_fills_in_a_form() {
    use Key::*;
    let mut test = start();
    taps(&mut test, &[PadA, PadDown]);
    test.stick(Vec2::X).ticks(90).stick(Vec2::ZERO).ticks(1);
    taps(&mut test, &[PadDown, PadA, PadA, PadDown, PadA]);
    taps(&mut test, &[PadA, PadRight, PadA, PadX, PadDown, PadA]);
    // Up twice wraps round to the commands, and left to the last of them.
    taps(&mut test, &[PadUp, PadUp, PadLeft, PadA]);
    assert_eq!(test.game.form, filled());
    assert_eq!(test.game.menu.focused(), Some("Name"));
}

#[test]
fn the_mouse_fills_in_a_form() {
    let mut test = start();
    test.click(within(&test, "Ghost", 0.1, 0.5));
    test.point(within(&test, "Level", 0.5, 0.5)).press(Key::MouseLeft).ticks(1);
    assert!((2..20).contains(&test.game.form.level));
    // A drag keeps its hold outside the row.
    test.point(vec2(950.0, 500.0)).ticks(1).release(Key::MouseLeft).ticks(1);
    for (label, x, y) in [
        ("Mode", 0.3, 0.5),
        ("Name", 0.5, 0.5),
        ("Name", 0.05, 0.28),
        ("Name", 0.15, 0.43),
        ("Name", 0.9, 0.9),
    ] {
        let at = within(&test, label, x, y);
        test.click(at);
    }
    assert_eq!(test.game.form, filled());
}

#[test]
fn a_field_takes_the_letters_that_elsewhere_move_the_focus() {
    let mut test = start();
    go_to(&mut test, "Name");
    taps(&mut test, &[Key::W, Key::Space]);
    test.type_text("Żółw 日本語");
    assert_eq!((&*test.game.form.name, test.game.form.named), ("Żółw 日", 0));
    assert!(test.game.menu.capturing());
}

#[test]
fn the_focus_wraps_skips_what_is_only_read_and_is_kept_for_a_return() {
    let mut test = start();
    assert_eq!(test.tap(Key::Up).game.menu.focused(), Some("Settings"));
    assert_eq!(test.tap(Key::Enter).game.menu.focused(), Some("Volume"));
    assert_eq!(test.tap(Key::PadB).game.menu.focused(), Some("Settings"));
    assert_eq!(test.tap(Key::Up).tap(Key::Up).game.menu.focused(), Some("Name"));
}

#[test]
fn a_pointer_at_rest_leaves_the_focus_to_the_keys() {
    let mut test = start();
    let play = row(&test, "Play").center();
    test.point(Vec2::ZERO).ticks(1).point(play).ticks(1);
    assert_eq!(test.game.menu.focused(), Some("Play"));
    assert_eq!(test.tap(Key::Down).ticks(5).game.menu.focused(), Some("Settings"));
}

#[test]
fn a_long_list_scrolls_by_keys_wheel_and_bar() {
    let mut test = start();
    choose(&mut test, "Settings");
    let panel = test.game.menu.panel();
    assert!(panel.min.y >= 0.0 && panel.max.y <= 540.0);
    let shows = |test: &mut Test, label| panel.contains(row(test.ticks(20), label).max);
    assert!(!shows(&mut test, "Small print 9"));
    go_to(&mut test, "Reset controls");
    assert!(shows(&mut test, "Reset controls"));
    taps(&mut test, &[Key::Down; 4]);
    assert!(shows(&mut test, "Small print 9") && !shows(&mut test, "Volume"));
    test.point(panel.center()).wheel(vec2(0.0, 99.0));
    assert!(shows(&mut test, "Volume"));
    test.click(panel.max - vec2(8.0, 60.0));
    assert!(shows(&mut test, "Small print 9"));
    test.click(panel.max - vec2(50.0, 22.0));
    assert_eq!(test.game.screen, Screen::Form, "the footer's Back can be clicked");
}

#[test]
fn settings_and_bindings_last() {
    let mut test = start();
    choose(&mut test, "Settings");
    taps(&mut test, &[Key::Down, Key::Left, Key::Left]);
    choose(&mut test, "Quality");
    choose(&mut test, "Jump");
    test.press(Key::Up).ticks(60).release(Key::Up);
    assert_eq!(test.game.menu.focused(), Some("Jump"), "the new key must not also move the focus");
    taps(&mut test, &[Key::PadA, Key::PadB]);
    assert_eq!(test.game.screen, Screen::Settings, "B was bound, and did not go back");

    let cx = test.restart().context();
    assert_eq!((cx.settings.music, cx.settings.quality), (0.9, Some(Quality::Low)));
    assert_eq!(cx.keys("jump"), [Key::PadB, Key::Up]);
    choose(&mut test, "Settings");
    choose(&mut test, "Reset controls");
    choose(&mut test, "Yes");
    assert_eq!(test.restart().context().keys("jump"), [Key::Space, Key::PadA]);
}

#[test]
fn escape_or_waiting_leaves_a_binding_as_it_was() {
    let mut test = start();
    choose(&mut test, "Settings");
    choose(&mut test, "Jump");
    assert!(test.game.menu.capturing());
    test.tap(Key::Escape).tap(Key::PadA).ticks(300).tap(Key::J);
    assert_eq!(test.context().keys("jump"), [Key::Space, Key::PadA]);
    assert_eq!(test.game.screen, Screen::Settings);
}

#[test]
fn a_pause_is_not_worked_by_the_keys_that_were_down_before() {
    let mut test = start();
    choose(&mut test, "Play");
    test.press(Key::Down).ticks(5).tap(Key::Escape).ticks(21);
    assert_eq!((test.game.screen, test.game.menu.focused()), (Screen::Paused, Some("Resume")));
    for interrupt in [Test::focus, Test::plug] {
        assert_eq!(test.tap(Key::PadB).ticks(3).game.screen, Screen::Playing);
        assert_eq!(interrupt(&mut test, false).ticks(3).game.screen, Screen::Paused);
    }
}

#[test]
fn a_score_is_entered_under_the_last_name() {
    let mut test = start();
    for (jumps, typed, rank) in [(2, "Ace ", 0), (1, "2", 1)] {
        choose(&mut test, "Play");
        taps(&mut test, &vec![Key::Space; jumps]);
        taps(&mut test, &[Key::Escape, Key::Down, Key::Enter]);
        test.type_text(typed).tap(Key::Enter);
        assert_eq!((test.game.screen, test.game.rank), (Screen::Scores, Some(rank)));
        test.restart();
    }
    let table: Vec<_> =
        test.game.scores.entries().iter().map(|row| (&*row.name, row.value)).collect();
    assert_eq!(table, [("Ace", 2), ("Ace2", 1)]);
}

#[test]
fn moves_and_choices_sound_and_a_slider_at_its_end_does_not() {
    let mut test = start();
    taps(&mut test, &[Key::Enter, Key::Down, Key::Left, Key::Right]);
    let Theme { move_sound: Some(moved), confirm_sound: Some(chosen), .. } = test.game.menu.theme
    else {
        panic!("the demo has sounds");
    };
    assert_eq!(test.sounds(), [chosen, moved, moved]);
}

#[test]
fn a_menu_looks_right_comes_to_rest_and_hides() {
    let mut test = start();
    taps(&mut test, &[Key::Enter, Key::Down, Key::Right, Key::Right, Key::Down, Key::Down]);
    taps(&mut test, &[Key::PadA, Key::PadA, Key::PadRight]);
    test.ticks(20).assert_frame("tests/golden/menu.png");
    let resting = test.image().unwrap();
    assert!(test.ticks(37).image().unwrap() == resting);
    test.tap(Key::PadB);
    choose(&mut test, "Play");
    let blank = test.image().unwrap();
    assert_eq!(blank.pixel(240, 135), blank.pixel(0, 0));
}

#[test]
fn an_idle_menu_allocates_nothing() {
    let mut test = start();
    choose(&mut test, "Settings");
    (0..3).for_each(|_| drop(test.ticks(1).draw()));
    assert_eq!(allocation_counter::measure(|| drop(test.ticks(5).draw())).count_total, 0);
}

#[test]
fn random_play_breaks_nothing_and_replays() {
    for seed in 0..6 {
        start().monkey(seed, 3000).assert_replays();
    }
}
