//! A game that is one menu, whose rows a test gives it.

use engine::prelude::*;

/// What the rows change.
#[derive(Clone, Debug, Default)]
pub struct Values {
    pub page: u32,
    pub text: String,
    pub number: i32,
    pub on: bool,
    pub point: Vec2,
    /// What was pressed, in order.
    pub log: Vec<String>,
    pub art: Vec<Texture>,
}

impl Values {
    pub fn button(&mut self, ui: &mut Ui, label: &str) {
        if ui.button(label) {
            self.log.push(label.into());
        }
    }
}

pub struct Page {
    pub menu: Menu,
    pub values: Values,
    pub rows: fn(&mut Ui, &mut Values),
}

impl Game for Page {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("jump", &[Key::Space, Key::Up, Key::PadA]);
        cx.bind("fire", &[Key::X, Key::MouseLeft]);
        Ok(Self { menu: Menu::default(), values: Values::default(), rows: |_, _| {} })
    }

    fn update(&mut self, cx: &mut Context) {
        self.menu.update(cx, self.values.page, |ui| (self.rows)(ui, &mut self.values));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x2b3a55));
        self.menu.draw_with(frame, |frame, _, rect, _| {
            frame.circle(rect.min + rect.size() * self.values.point, 5.0).color(Color::GOLD);
        });
    }
}

pub type Test = Harness<Page>;

pub fn page(rows: fn(&mut Ui, &mut Values)) -> Test {
    page_in(960.0, 540.0, rows)
}

pub fn page_in(width: f32, height: f32, rows: fn(&mut Ui, &mut Values)) -> Test {
    let mut test = Test::new(Config::new("Page").size(width, height), &[]).unwrap();
    test.game.rows = rows;
    test.ticks(2);
    test
}

/// What a player does, in few words.
pub trait Play {
    fn taps(&mut self, keys: &[Key]) -> &mut Self;
    /// Taps `key` while `modifier` is down.
    fn chord(&mut self, modifier: Key, key: Key) -> &mut Self;
    fn row(&self, label: &str) -> Rect;
    /// Clicks a row, and waits for longer than a double click takes.
    fn click_row(&mut self, label: &str) -> &mut Self;
    fn focused(&self) -> &str;
}

impl Play for Test {
    fn taps(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |test, &key| test.tap(key))
    }

    fn chord(&mut self, modifier: Key, key: Key) -> &mut Self {
        self.press(modifier).tap(key).release(modifier).ticks(2)
    }

    fn row(&self, label: &str) -> Rect {
        self.game.menu.rows().find(|row| row.0 == label).expect("the row should be there").1
    }

    fn click_row(&mut self, label: &str) -> &mut Self {
        self.click(self.row(label).center()).ticks(40)
    }

    fn focused(&self) -> &str {
        self.game.menu.focused().unwrap_or_default()
    }
}
