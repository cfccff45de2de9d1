use super::*;
use engine::Harness;
use std::cell::RefCell;

fn start(arguments: &[&str]) -> Result<Harness<Pi>> {
    Harness::new(config(), arguments)
}

#[test]
fn a_hundred_thousand_places_end_as_published_with_progress_that_only_rises() {
    let reports = RefCell::new(Vec::new());
    let digits = decimals(100_000, |done| reports.borrow_mut().push(done));
    assert_eq!(&digits[99_950..], "70150789337728658035712790913767420805655493624646");
    assert!(reports.borrow().is_sorted() && reports.borrow().last() == Some(&1.0));
    // The range includes the six nines from place 762, where rounding would show.
    for places in 0..800 {
        assert_eq!(decimals(places, |_| {}), digits[..places]);
    }
}

#[test]
fn print_writes_the_number_and_a_bad_count_is_refused() -> Result<()> {
    assert_eq!(start(&["--digits", "4", "--print"])?.printed(), "3.1415\n");
    assert_eq!(start(&["--digits", "0", "--print"])?.printed(), "3\n");
    for count in ["-1", "many", "10000001"] {
        assert!(
            start(&["--digits", count]).is_err_and(|error| error.to_string().contains("--digits"))
        );
    }
    Ok(())
}

#[test]
fn the_job_fills_a_view_that_scrolls() -> Result<()> {
    let mut test = start(&["--digits", "1000", "--size", "480x270"])?;
    assert!(test.game.decimals.is_empty());
    test.until(5, |pi| pi.job.is_none()).assert_frame("tests/golden/pi.png");
    assert_eq!(test.tap(Key::Up).tap(Key::Down).game.line, 1.0);
    assert_eq!(test.tap(Key::PageDown).game.line, 8.0);
    assert_eq!(test.tap(Key::Equal).tap(Key::End).game.line, 188.0);
    assert_eq!(test.click(SCROLL_BAR.center()).game.line, 94.0);
    assert_eq!(test.tap(Key::Minus).tap(Key::Minus).game.decimals.len(), 100);
    assert_eq!(test.game.line, 0.0);
    test.assert_replays();
    Ok(())
}

/// Goes back to no places once it has many: a monkey would ask for millions, again and again.
struct Modest(Pi);

impl Game for Modest {
    fn load(cx: &mut Context) -> Result<Self> {
        Pi::load(cx).map(Self)
    }

    fn update(&mut self, cx: &mut Context) {
        if self.0.decimals.len() >= 10_000 && cx.input.pressed("more") {
            self.0.places = 0;
        }
        self.0.update(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.0.checksum(sum);
    }
}

#[test]
fn random_play_breaks_nothing_and_replays() -> Result<()> {
    Harness::<Modest>::new(config(), &[])?.monkey(1, 2000).assert_replays();
    Ok(())
}
