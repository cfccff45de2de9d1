//! Menus. In each tick [`Ui`] turns the game's calls into [`Row`]s and answers them, `focus` moves
//! the focus, and `layout` places the rows. `paint` draws what they left.

mod focus;
mod layout;
mod letters;
mod paint;
mod rows;
mod stock;
mod theme;
mod ui;

pub use rows::Number;
pub use theme::Theme;
pub use ui::Ui;

use super::Smooth;
use crate::base::map::FastHasher;
use crate::{Checksum, Context, Rect, State};
use letters::Letters;
use std::hash::{Hash, Hasher};

/// A list of rows in a panel, which works alike by mouse, keyboard and pad.
///
/// The game declares the rows in each `update`, and calls [`Menu::draw`] in `draw`. One menu serves
/// for all of a game's screens. A list that is too long scrolls.
///
/// ```
/// # use engine::prelude::*;
/// # fn f(menu: &mut Menu, cx: &mut Context, level: &mut u32, playing: &mut bool) {
/// menu.update(cx, "title", |ui| {
///     ui.heading("Comet");
///     *playing = ui.button("Play");
///     ui.slider("Level", level, 1..=15, 1);
///     if ui.button("Quit") {
///         ui.cx.quit();
///     }
/// });
/// # }
/// ```
#[derive(Clone, Default)]
pub struct Menu {
    /// How every page looks, unless it changes [`Ui::theme`].
    pub theme: Theme,
    /// The last tick in which it was declared, and its theme in that tick.
    tick: Option<u64>,
    look: Theme,
    page: u64,
    /// The pages that led to this one, each with its focus.
    trail: Vec<(u64, usize)>,
    title: String,
    rows: Vec<Row>,
    focus: usize,
    mode: Mode,
    /// Whether a direction was pressed since the page opened. Until then held ones do not repeat.
    armed: bool,
    can_go_back: bool,
    /// What [`Ui::enter_score`] edits.
    name: Option<String>,

    panel: Rect,
    /// The part of the panel in which the rows show.
    list: Rect,
    /// The height of the hints beneath the list.
    hints: f32,
    /// From a row's left edge to its control.
    column: f32,
    /// How far the list is to be scrolled, how far it can be, and how far it is.
    scroll_to: f32,
    overflow: f32,
    scroll: Smooth<f32>,
    /// The focus's mark, in the list's coordinates.
    mark: Smooth<Rect>,
    opacity: Smooth<f32>,
}

crate::base::opaque_debug!(Menu);

/// What has hold of the input.
#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Browse,
    Slide,
    Scroll,
    /// A binding row waits for a key, for so many more seconds.
    Listen(f32),
    OnScreenKeyboard(Letters),
}

#[derive(Clone, Default)]
struct Row {
    kind: Kind,
    label: String,
    value: String,
    hint: String,
    /// From the top left of the list, unscrolled.
    rect: Rect,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    Heading,
    #[default]
    Label,
    Space(f32),
    Value {
        marked: bool,
    },
    Progress(f32),
    Button,
    Toggle(bool),
    Slider(f32),
    Choice,
    Field,
    /// Its first key on the keyboard or mouse, and on the pad.
    Binding([Option<crate::Key>; 2]),
}

impl Kind {
    fn takes_focus(self) -> bool {
        use Kind::*;
        matches!(self, Button | Toggle(_) | Slider(_) | Choice | Field | Binding(_))
    }

    /// Whether its control starts at the list's column, where a switch only needs the row's end.
    fn has_wide_control(self) -> bool {
        use Kind::*;
        matches!(self, Progress(_) | Slider(_) | Choice | Field | Binding(_))
    }
}

impl Menu {
    /// An empty menu.
    pub fn new(theme: Theme) -> Self {
        Self { theme, ..Self::default() }
    }

    /// Declares this tick's rows, and gives what `declare` gives.
    ///
    /// `page` tells one list from another: pass a name or the game's screen. A new page starts on
    /// its first row, and one that the player returns to is as it was left.
    pub fn update<R>(
        &mut self,
        cx: &mut Context,
        page: impl Hash,
        declare: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let mut hasher = FastHasher::default();
        page.hash(&mut hasher);
        let mut ui = Ui::begin(self, cx, hasher.finish());
        let answer = declare(&mut ui);
        ui.end();
        answer
    }

    /// Where the panel is.
    pub fn panel(&self) -> Rect {
        self.panel
    }

    /// The label and place of each row under the panel's heading. Those scrolled out of sight lie
    /// beyond the panel.
    pub fn rows(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.rows.iter().map(|row| (&*row.label, self.on_screen(row.rect)))
    }

    /// The label of the row that has the focus.
    pub fn focused(&self) -> Option<&str> {
        self.focused_row().map(|row| &*row.label)
    }

    /// Whether any key may be meant for it, as text or as a new binding. A game's own shortcuts
    /// should wait.
    pub fn capturing(&self) -> bool {
        matches!(self.mode, Mode::Listen(_)) || self.typing()
    }

    fn typing(&self) -> bool {
        self.focused_row().is_some_and(|row| row.kind == Kind::Field)
    }

    fn focused_row(&self) -> Option<&Row> {
        self.rows.get(self.focus).filter(|row| row.kind.takes_focus())
    }

    /// Turns to another page. A menu that was hidden forgets the pages before.
    fn open(&mut self, page: u64, was_hidden: bool) {
        if was_hidden {
            self.trail.clear();
        } else {
            self.trail.push((self.page, self.focus));
        }
        let known = self.trail.iter().position(|&(earlier, _)| earlier == page);
        self.focus = known.and_then(|at| self.trail.drain(at..).next()).map_or(0, |(_, row)| row);
        // A game that makes up a page in every tick must not fill the memory.
        self.trail.drain(..self.trail.len().saturating_sub(16));
        (self.page, self.mode, self.armed, self.scroll_to) = (page, Mode::Browse, false, 0.0);
        self.name = None;
        self.rows.clear();
    }
}

impl State for Menu {
    fn feed(&self, sum: &mut Checksum) {
        // The page's hash differs between platforms.
        sum.add(&(self.focus, self.rows.len(), self.capturing(), &self.name));
    }
}
