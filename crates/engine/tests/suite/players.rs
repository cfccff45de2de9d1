//! Devices that are given to players.

use engine::Controller::{self, Keyboard, LeftKeys, Pad, RightKeys, Touch};
use engine::{Harness, prelude::*};

/// A lobby, in which players join and leave, walk, and have a menu each.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Sofa {
    is_lobby: bool,
    has_menus: bool,
    places: [Vec2; 4],
    jumps: [u32; 4],
    menus: [Menu; 2],
    names: [String; 2],
}

impl Game for Sofa {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("jump", &[Key::Space, Key::Up, Key::PadA]);
        cx.bind("fire", &[Key::X, Key::PadX]);
        cx.bind_split("fire", &[Key::F], &[Key::L]);
        let (is_lobby, has_menus) = (cx.flag("lobby"), cx.flag("menus"));
        if is_lobby {
            cx.input.clear_players();
        } else if has_menus {
            cx.input.assign(0, &[LeftKeys, Pad(0)]);
            cx.input.assign(1, &[RightKeys, Pad(1)]);
        }
        let (places, jumps, mut menus, names): (_, _, [Menu; 2], _) = Default::default();
        menus[0].player = Some(0);
        menus[1].player = Some(1);
        Ok(Self { is_lobby, has_menus, places, jumps, menus, names })
    }

    fn update(&mut self, cx: &mut Context) {
        while self.is_lobby && cx.input.join(3, Controller::SPLIT).is_some() {}
        for player in 0..4 {
            if self.is_lobby && cx.input.player(player).cancelled() {
                cx.input.leave(player);
            }
            self.places[player] += cx.input.player(player).direction();
            if cx.input.pressed(Player(player, "jump")) {
                self.jumps[player] += 1;
                cx.input.rumble(Some(player), 0.5, 0.1);
            }
        }
        for (player, menu) in self.menus.iter_mut().enumerate().filter(|_| self.has_menus) {
            menu.update(cx, (), |ui| {
                ui.place(Rect::new(20.0 + 470.0 * player as f32, 20.0, 450.0, 500.0), 0.0);
                ui.bindings(&[("Jump", "jump"), ("Fire", "fire")]);
                ui.text_field("Name", &mut self.names[player], 8);
            });
        }
    }

    fn draw(&self, frame: &mut Frame) {
        for (player, menu) in self.menus.iter().enumerate() {
            menu.draw(frame);
            frame.prompt("[<][>] Walk [jump] Jump [back] Leave", Vec2::ZERO).player(player);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(&self.places).add(&self.jumps).add(&self.menus);
    }
}

type Test = Harness<Sofa>;

fn config() -> Config {
    Config::new("Sofa").flag("lobby", "").flag("menus", "").snapshots::<Sofa>()
}

fn sofa(flags: &[&str]) -> Test {
    Test::new(config(), flags).unwrap()
}

fn controllers(test: &mut Test) -> [Vec<Controller>; 3] {
    [0, 1, 2].map(|player| test.context().input.player(player).controllers().collect())
}

fn keys(test: &mut Test, player: usize, action: &str) -> Vec<Key> {
    test.context().input.player(player).keys(action).collect()
}

fn labels(test: &mut Test, action: &str) -> [String; 2] {
    [0, 1].map(|player| test.context().input.label(Player(player, action)).into())
}

#[test]
fn at_first_the_keyboard_and_the_first_pad_are_one_player() {
    let mut test = sofa(&[]);
    assert_eq!(controllers(&mut test), [vec![Keyboard, Pad(0), Touch], vec![Pad(1)], vec![Pad(2)]]);
    assert_eq!(labels(&mut test, "jump"), ["Space", "A"]);
    test.tap(Key::Space).tap(Key::Up).tap(Key::PadA).player(1).tap(Key::PadA);
    assert_eq!(test.game.jumps, [3, 1, 0, 0]);
    test.tap(Key::X).tap(Key::PadA);
    assert_eq!(labels(&mut test, "jump"), ["Space", "A"], "another's pad changes no prompt");
}

#[test]
fn two_share_a_keyboard() {
    let mut test = sofa(&[]);
    test.context().input.assign(1, &[RightKeys]);
    assert_eq!(controllers(&mut test)[0], [LeftKeys, Pad(0), Touch]);
    test.press(Key::D).press(Key::Up).press(Key::L).ticks(1);
    assert_eq!(test.game.places[..2], [Vec2::X, Vec2::NEG_Y]);
    assert_eq!(test.game.jumps, [0, 1, 0, 0]);
    assert_eq!(
        [labels(&mut test, "jump"), labels(&mut test, "fire")],
        [["Space", "Up"], ["F", "L"]]
    );
    let input = &test.context().input;
    assert!(input.held("fire") && input.held(Player(1, "fire")) && !input.held(Player(0, "fire")));

    let input = &test.press(Key::Enter).press(Key::Escape).ticks(1).context().input;
    assert_eq!([0, 1].map(|player| input.player(player).confirmed()), [false, true]);
    assert_eq!([0, 1].map(|player| input.player(player).cancelled()), [true, false]);
    assert!(test.press(Key::Backspace).ticks(1).context().input.player(1).cancelled());
}

#[test]
fn a_keyboard_plays_against_the_first_pad_which_alone_rumbles() {
    let mut test = sofa(&[]);
    test.context().input.assign(1, &[Pad(0)]);
    test.tap(Key::Space).stick(Vec2::X).tap(Key::PadA).player(1).tap(Key::PadA);
    assert_eq!(test.game.jumps, [1, 1, 0, 0]);
    assert_eq!(test.game.places[..2], [Vec2::ZERO, vec2(4.0, 0.0)]);
    assert_eq!(test.pad_rumbles(), [(0, 0.5)]);
    assert_eq!([0, 1].map(|player| test.context().input.connected(player)), [false, true]);
}

#[test]
fn players_join_in_turn_by_a_press_that_does_nothing_else_and_leave() {
    let mut test = sofa(&["--lobby"]);
    test.tap(Key::AltLeft).tap(Key::Escape).click(Vec2::ONE).player(2).stick(Vec2::X).ticks(1);
    assert!(!test.context().input.player(0).joined());
    test.tap(Key::PadA).press(Key::Space).press(Key::Up).ticks(2).player(3).tap(Key::PadA);
    assert_eq!(controllers(&mut test), [[Pad(2)], [LeftKeys], [RightKeys]]);
    assert_eq!(test.game.jumps, [0; 4]);
    test.tap(Key::Escape).tap_at(Vec2::ONE);
    assert_eq!(controllers(&mut test)[1], [Touch]);
    test.assert_replays().assert_rewinds().rewind(2);
    assert_eq!(controllers(&mut test)[1], []);
}

#[test]
fn a_press_that_joins_is_not_held_or_released_and_a_tap_presses_nothing() {
    let mut test = sofa(&["--lobby"]);
    assert!(!test.press(Key::Space).ticks(5).context().input.held(Player(0, "jump")));
    assert!(!test.release(Key::Space).ticks(1).context().input.released(Player(0, "jump")));
    assert_eq!(test.tap(Key::Space).game.jumps, [1, 0, 0, 0]);

    test.touch(0, Vec2::ONE).ticks(1).context().input.touch_controls(|pad| pad.tap("jump"));
    test.lift(0).ticks(1);
    assert_eq!(controllers(&mut test)[1], [Touch]);
    assert_eq!(test.game.jumps, [1, 0, 0, 0]);
}

#[test]
fn a_half_that_resets_its_keys_takes_them_back_from_the_other() {
    let mut test = sofa(&["--menus"]);
    test.context().rebind_player(0, "fire", Key::G);
    test.context().rebind_player(1, "jump", Key::F);
    test.context().reset_player_bindings(0);
    assert_eq!(keys(&mut test, 0, "fire"), [Key::F, Key::PadX]);
    assert_eq!(keys(&mut test, 1, "jump"), [Key::Up, Key::PadA]);
}

#[test]
fn an_unplugged_pad_keeps_its_player_until_it_returns_or_is_replaced() {
    let mut test = sofa(&["--lobby"]);
    test.tap(Key::PadA).player(1).tap(Key::PadA).player(0).plug(false).ticks(1);
    assert_eq!([0, 1].map(|player| test.context().input.player(player).missing()), [true, false]);
    test.tap(Key::PadA);
    assert_eq!(test.game.jumps, [1, 0, 0, 0]);
    test.plug(false).tap(Key::Enter);
    assert_eq!(controllers(&mut test), [vec![RightKeys], vec![Pad(1)], vec![]]);
}

#[test]
fn each_menu_answers_only_its_player() {
    let mut test = sofa(&["--menus"]);
    test.ticks(1).tap(Key::S).tap(Key::Up);
    assert_eq!(test.game.menus.each_ref().map(Menu::focused), [Some("Fire"), Some("Name")]);
    test.type_text("Jo").tap(Key::PadX).tap(Key::Backspace).player(1).tap(Key::PadUp);
    assert_eq!(test.game.names, ["", "J"]);
    assert_eq!(test.game.menus[1].focused(), Some("Reset controls"));
}

#[test]
fn a_half_rebinds_while_the_other_plays_on_and_that_is_saved() {
    let mut test = sofa(&["--menus"]);
    test.ticks(1).tap(Key::Space).tap(Key::L).tap(Key::Down).tap(Key::J).restart();
    assert_eq!(keys(&mut test, 0, "jump"), [Key::J, Key::PadA]);
    assert_eq!(test.tap(Key::J).game.jumps, [1, 0, 0, 0]);
    assert_eq!(test.context().keys("jump"), [Key::Space, Key::Up, Key::PadA]);
    assert_eq!(test.context().saves.get("own_keys.left.jump"), Some(String::from("J")));

    test.context().rebind_player(1, "fire", Key::J);
    assert_eq!(keys(&mut test, 0, "jump"), [Key::L, Key::PadA], "the halves share no key");
}

#[test]
fn each_pad_has_its_own_bindings() {
    let mut test = sofa(&["--menus"]);
    let buttons = |test: &mut Test| [0, 1, 2].map(|player| keys(test, player, "jump").pop());
    test.ticks(1).tap(Key::PadA).tap(Key::PadY).player(1).tap(Key::PadA).tap(Key::PadX).restart();
    assert_eq!(buttons(&mut test), [Key::PadY, Key::PadX, Key::PadA].map(Some));
    assert_eq!(keys(&mut test, 1, "fire"), [Key::L, Key::PadA]);
    assert_eq!(test.context().saves.get("own_keys.pad1.jump"), Some(String::from("PadX")));

    test.context().reset_player_bindings(0);
    assert_eq!(buttons(&mut test), [Key::PadA, Key::PadX, Key::PadA].map(Some));
    test.context().rebind("jump", Key::PadB);
    assert_eq!(buttons(&mut test), [Some(Key::PadB); 3]);
}

#[test]
fn random_players_replay_and_rewind() {
    for flag in ["--lobby", "--menus"] {
        let mut test = sofa(&[flag]);
        test.monkey(1, 600).assert_replays().assert_rewinds();
        assert!(test.game.jumps[0] > 0 && test.game.jumps[1] > 0, "{:?}", test.game.jumps);
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_checkpoint_knows_who_has_what() {
    let run = crate::support::scratch("kept-players").join("run");
    let arguments = ["--lobby", "--resume", run.to_str().unwrap()];
    let resume = || Test::new(config().checkpoints::<Sofa>(), &arguments).unwrap();
    resume().tap(Key::Enter).player(3).tap(Key::PadA).ticks(660);
    assert!(run.with_file_name("run.checkpoints/600.checkpoint").exists());
    let mut test = resume();
    assert_eq!(controllers(&mut test), [vec![RightKeys], vec![Pad(3)], vec![]]);
    assert_eq!(labels(&mut test, "fire"), ["L", "X"]);
    test.assert_replays();
}
