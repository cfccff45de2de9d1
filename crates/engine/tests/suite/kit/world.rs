//! A menu over a live world, which the mouse and fingers click and drag.

use super::page::*;
use engine::Key::*;
use engine::prelude::*;

#[derive(Default)]
struct Town {
    menu: Menu,
    is_open: bool,
    built: Vec<Vec2>,
    panned: Vec2,
}

impl Game for Town {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, cx: &mut Context) {
        if self.is_open {
            self.is_open = !self.menu.update(cx, "tower", |ui| ui.button("Close"));
        }
        self.built.extend(cx.input.clicked());
        if let Some(drag) = cx.input.dragged() {
            self.panned += drag.motion;
        }
    }

    fn draw(&self, _: &mut Frame) {}
}

const FIELD: Vec2 = vec2(40.0, 50.0);

fn town(is_open: bool) -> Harness<Town> {
    let mut test = Harness::<Town>::new(Config::new("Town"), &[]).unwrap();
    test.game.is_open = is_open;
    test.ticks(2);
    test
}

#[test]
fn the_mouse_and_a_finger_click_and_drag_alike() {
    let mut test = town(false);
    test.click(FIELD).tap_at(FIELD * 2.0);
    assert_eq!((&*test.game.built, test.game.panned), (&[FIELD, FIELD * 2.0][..], Vec2::ZERO));

    let way = vec2(100.0, 0.0);
    test.point(FIELD).press(MouseLeft).ticks(1).point(FIELD + way).ticks(1).release(MouseLeft);
    assert_eq!(test.ticks(2).game.panned, way);
    assert_eq!(test.drag(FIELD, FIELD + way, 4).game.panned, 2.0 * way);
    assert_eq!(test.game.built.len(), 2);
}

#[test]
fn a_press_that_is_taken_away_is_no_click() {
    let mut test = town(false);
    test.touch(0, FIELD).ticks(2).cancel_touch(0).ticks(2);
    test.point(FIELD).press(MouseLeft).ticks(2).focus(false).ticks(2);
    test.focus(true).release(MouseLeft).ticks(2);
    assert!(test.game.built.is_empty());
}

#[test]
fn a_press_on_a_menu_never_reaches_the_world_even_if_it_closes_the_menu() {
    for by_finger in [false, true] {
        let mut test = town(true);
        let button = test.game.menu.rows().next().unwrap().1.center();
        let covers = |test: &mut Harness<Town>, point| {
            let menu = test.game.menu.clone();
            menu.covers(&test.context().input, point)
        };
        assert!(covers(&mut test, button) && !covers(&mut test, FIELD));
        if by_finger {
            test.tap_at(FIELD).tap_at(button).ticks(2);
        } else {
            test.click(FIELD).point(button).press(MouseLeft).ticks(9).release(MouseLeft).ticks(2);
        }
        assert!(!test.game.is_open && !covers(&mut test, button));
        assert_eq!(test.game.built, [FIELD]);
    }
}

#[test]
fn a_panel_is_moved_only_if_it_would_stick_out_of_the_view() {
    let mut test = page(|ui, values| {
        ui.place(Rect::at(values.point, vec2(200.0, 900.0)), 0.0);
        values.button(ui, "Sell");
    });
    test.game.values.point = FIELD;
    assert_eq!(test.ticks(1).game.menu.panel().min, FIELD);
    test.game.values.point = vec2(972.0, 492.0);
    assert_eq!(test.ticks(1).game.menu.panel().max.round(), vec2(960.0, 540.0));
    assert_eq!(test.click_row("Sell").game.values.log, ["Sell"]);
}

fn tower(ui: &mut Ui, values: &mut Values) {
    ui.enabled(values.log.is_empty(), |ui| values.button(ui, "Upgrade"));
    ui.hint(&values.text);
    values.button(ui, "Sell");
    ui.hint("Gives back half.");
}

#[test]
fn a_row_that_becomes_disabled_does_not_pass_enter_on() {
    let mut test = page(tower);
    assert_eq!(test.taps(&[Enter, Enter, Enter]).game.values.log, ["Upgrade"]);
    assert_eq!(test.focused(), "Upgrade");
    assert_eq!(test.taps(&[Down, Up, Enter]).game.values.log, ["Upgrade", "Sell"]);
}

#[test]
fn a_disabled_row_shows_its_hint_under_the_pointer() {
    let mut test = page(tower);
    test.taps(&[Enter, Down]);
    let upgrade = test.row("Upgrade").center();
    test.point(FIELD).ticks(1).point(upgrade);
    let [one, other] = ["Too dear.", "At its best."].map(|hint| {
        test.game.values.text = hint.into();
        test.ticks(30).image().unwrap()
    });
    assert_eq!(test.focused(), "Sell");
    assert!(one != other);
}

#[test]
fn a_binding_row_waits_on_past_a_reserved_key() {
    let mut test = page(|ui, _| _ = ui.binding("Fire", "fire"));
    test.context().reserve_keys(&[P, MouseLeft, Escape]);
    assert!(test.taps(&[Enter, P]).game.menu.capturing());
    assert_eq!(test.tap(Q).context().keys("fire"), [Q, MouseLeft]);
    assert!(!test.taps(&[Enter, Escape]).game.menu.capturing());
}
