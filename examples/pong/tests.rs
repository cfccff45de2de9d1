use super::*;

#[test]
fn robots_finish_a_match_and_the_ball_stays_between_the_walls() {
    let mut rng = Rng::new(1);
    let mut court = Court::new(&mut rng);
    for _ in 0..20_000 {
        court.step([court.robot(0), court.robot(1)], &mut rng, 1.0 / 60.0);
        assert!((court.ball.position.y - rules::CENTER.y).abs() < rules::WALL);
    }
    assert!(court.winner().is_some());
}

#[test]
fn a_player_who_hides_in_a_corner_loses() -> Result<()> {
    let mut test = Harness::<Pong>::new(config(), &["--seed", "1"])?;
    test.ticks(1).tap(Key::Enter).press(Key::Up);
    test.until(10_000, |game| game.screen == Screen::Over);
    assert_eq!(test.game.court.winner(), Some(1));
    assert!(test.sounds().contains(&test.game.sounds.goal));
    Ok(())
}

#[test]
fn losing_the_focus_pauses() -> Result<()> {
    let mut test = Harness::<Pong>::new(config(), &[])?;
    test.ticks(1).tap(Key::Enter).ticks(90).focus(false).ticks(1);
    let ball = test.game.court.ball;
    test.ticks(60);
    assert_eq!((test.game.screen, test.game.court.ball), (Screen::Paused, ball));
    Ok(())
}

#[test]
fn a_rally_looks_as_it_did() -> Result<()> {
    let mut test = Harness::<Pong>::new(config(), &["--seed", "1", "--size", "480x270"])?;
    test.ticks(1).tap(Key::Enter).until(3600, |game| game.court.rally == 1).ticks(16);
    test.assert_frame("tests/golden/pong.png");
    Ok(())
}

#[test]
fn random_input_breaks_nothing_and_replays() -> Result<()> {
    let mut test = Harness::<Pong>::new(config(), &[])?;
    test.ticks(1).tap(Key::Enter).ticks(300).monkey(1, 3000).assert_replays();
    Ok(())
}
