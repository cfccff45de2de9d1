//! Computes the digits of π behind a progress bar, and shows them in a scrolling view.
//!
//! It shows long work that blocks no frame and breaks no replay: the tick in which a [`Job`] ends
//! is recorded, and only `draw` can see how far it is.

mod chudnovsky;
#[cfg(test)]
mod tests;

use chudnovsky::{MOST_PLACES, decimals};
use engine::{Job, prelude::*};

const SHEET: Rect = Rect::new(130.0, 130.0, 770.0, 336.0);
const SCROLL_BAR: Rect = Rect::new(900.0, 130.0, 30.0, 336.0);
const LINE_HEIGHT: f32 = 28.0;
const LINES: usize = 12;
const PLACES_A_LINE: usize = 50;

const ACCENT: Color = Color::hex(0xc9a2ff);
const FAINT: Color = Color::hex(0xa79fc2);
/// The colours of a 0 and of a 9.
const LOW: Color = Color::hex(0x7f9bff);
const HIGH: Color = Color::hex(0xffdf9e);

#[derive(Default)]
struct Pi {
    places: usize,
    job: Option<Job<String>>,
    decimals: String,
    /// The first line in sight.
    line: f32,
    scroll: Tween<f32>,
    dragging: bool,
}

impl Pi {
    fn compute(&mut self, cx: &mut Context, places: usize) {
        self.places = places;
        self.job = Some(cx.spawn(move |progress| decimals(places, |done| progress.set(done))));
    }

    fn last_line(&self) -> f32 {
        self.decimals.len().div_ceil(PLACES_A_LINE).saturating_sub(LINES) as f32
    }

    /// The line that the player asks for, which may lie past either end.
    fn wanted_line(&mut self, input: &Input) -> f32 {
        let grabs = input.pressed(Key::MouseLeft) && SCROLL_BAR.contains(input.pointer());
        self.dragging = grabs || self.dragging && input.held(Key::MouseLeft);
        let [down, up] =
            ["page down", "page up"].map(|action| f32::from(input.repeated(action, 20, 4)));
        if self.dragging {
            (input.pointer().y - SHEET.min.y - 20.0) / (SHEET.size().y - 40.0) * self.last_line()
        } else if input.pressed("start") {
            0.0
        } else if input.pressed("end") {
            self.last_line()
        } else {
            self.line + input.nudge().y as f32 - input.wheel().y * 3.0 + (down - up) * LINES as f32
        }
    }

    /// Draws only the lines in sight, so a million places cost no more than a thousand.
    fn draw_digits(&self, frame: &mut Frame) {
        let scroll = self.scroll.at(frame);
        let lines = self.decimals.as_bytes().chunks(PLACES_A_LINE).enumerate();
        for (line, digits) in lines.skip(scroll as usize).take(LINES + 1) {
            let y = SHEET.min.y + (line as f32 - scroll + 0.5) * LINE_HEIGHT;
            let place = frame.text(line * PLACES_A_LINE + 1, vec2(SHEET.min.x - 14.0, y));
            place.size(15.0).origin(vec2(1.0, 0.5)).color(FAINT);
            for (column, &digit) in digits.iter().enumerate() {
                let x = SHEET.min.x + 14.0 + column as f32 * 14.0 + (column / 10) as f32 * 14.0;
                let color = LOW.mix(HIGH, f32::from(digit - b'0') / 9.0);
                frame.text(char::from(digit), vec2(x, y)).size(22.0).color(color).centered();
            }
        }
        if self.last_line() > 0.0 {
            let y = SHEET.min.y + 20.0 + (SHEET.size().y - 40.0) * scroll / self.last_line();
            let thumb = Rect::centered(SCROLL_BAR.center().with_y(y), vec2(8.0, 40.0));
            frame.rect(thumb).rounded(4.0).color(ACCENT);
        }
    }
}

impl Game for Pi {
    fn load(cx: &mut Context) -> Result<Self> {
        let places = cx.option("digits")?.unwrap_or(10_000);
        if places > MOST_PLACES {
            return Err(Error::usage(format_args!("--digits: the limit is {MOST_PLACES}")));
        }
        cx.bind("more", &[Key::Equal, Key::NumpadAdd, Key::PadA]);
        cx.bind("fewer", &[Key::Minus, Key::NumpadSubtract, Key::PadB]);
        cx.bind("page up", &[Key::PageUp, Key::PadLeftBumper]);
        cx.bind("page down", &[Key::PageDown, Key::PadRightBumper]);
        cx.bind("start", &[Key::Home, Key::PadLeftTrigger]);
        cx.bind("end", &[Key::End, Key::PadRightTrigger]);
        let mut pi = Self::default();
        if cx.flag("print") {
            let point = if places > 0 { "." } else { "" };
            cx.print_and_quit(|out| writeln!(out, "3{point}{}", decimals(places, |_| {})))?;
        } else {
            pi.compute(cx, places);
        }
        Ok(pi)
    }

    fn update(&mut self, cx: &mut Context) {
        match &mut self.job {
            Some(job) => {
                if let Some(decimals) = job.take(cx) {
                    self.decimals = decimals;
                    self.job = None;
                }
            }
            None if cx.input.pressed("more") && self.places < MOST_PLACES => {
                self.compute(cx, (self.places * 10).clamp(1, MOST_PLACES));
            }
            None if cx.input.pressed("fewer") && self.places >= 10 => {
                self.compute(cx, self.places / 10)
            }
            None => {}
        }
        let line = self.wanted_line(&cx.input).clamp(0.0, self.last_line());
        if self.line != line {
            self.line = line;
            self.scroll.go(line, 0.2, Ease::Out);
        }
        self.scroll.tick(cx);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x2a1f47), Color::hex(0x0f0b1d));
        frame.text("π = 3.", vec2(40.0, 14.0)).font(Font::BOLD).size(64.0).color(ACCENT);

        let done = self.job.as_ref().map_or(1.0, |job| job.progress(frame));
        let bar = Rect::new(570.0, 74.0, 360.0, 10.0);
        let verb = if self.job.is_some() { "Computing " } else { "" };
        frame
            .text(format_args!("{verb}{} places", self.places), vec2(930.0, 36.0))
            .size(22.0)
            .origin(Vec2::X);
        frame.rect(bar).rounded(5.0).color(Color::WHITE.alpha(0.12));
        frame.rect(Rect::at(bar.min, bar.size() * vec2(done, 1.0))).rounded(5.0).color(ACCENT);

        let page = Rect::new(42.0, SHEET.min.y, 876.0, SHEET.size().y);
        frame.rect(page.grow(12.0)).rounded(18.0).color(Color::BLACK.alpha(0.3));
        frame.clip(Rect { max: SCROLL_BAR.max, ..page }, |frame| self.draw_digits(frame));
        let keys = "[page up][page down] Scroll     [start][end] Ends     [fewer][more] Fewer or more places";
        frame.prompt(keys, vec2(480.0, 509.0)).centered().size(16.0).color(FAINT);
    }

    fn checksum(&self, sum: &mut Checksum) {
        // The digits follow from their number, and there may be millions.
        sum.add(&(self.places, self.decimals.len(), self.line));
    }

    fn summary(&self, summary: &mut Summary) {
        summary.add("places", self.decimals.len());
    }
}

fn config() -> Config {
    Config::new("Pi")
        .option("digits", "N", "How many places to compute (10000)")
        .flag("print", "Print the digits")
}

fn main() -> ExitCode {
    engine::run::<Pi>(config())
}
