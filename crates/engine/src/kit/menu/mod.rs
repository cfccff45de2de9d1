//! Menus, in immediate mode: the game keeps no widgets, but declares its rows again in every tick,
//! and each call answers what the player did to that row. Start at `Ui::begin` and `Ui::end`.
//!
//! In each tick `pointer` and `finger` find what was clicked, [`Ui`] turns the game's calls
//! into [`Row`]s and answers them, `layout` places the rows, and `focus` moves the focus. `paint`
//! draws what they left.
//!
//! Everything is laid out from left to right. For a language that is read the other way, the
//! pointer is mirrored on its way in and the picture on its way out.

mod binding;
mod dialog;
mod editor;
mod field;
mod finger;
mod focus;
mod layout;
mod letters;
mod paint;
mod paint_rows;
mod pointer;
mod rows;
mod stock;
mod theme;
mod ui;
mod widgets;

pub use rows::Number;
pub use theme::Theme;
pub use ui::Ui;
pub use widgets::Response;

use super::Smooth;
use crate::base::map::fast_hasher;
use crate::{Checksum, Context, Input, Key, Rect, State, Texture};
use dialog::Dialog;
use editor::Editor;
use glam::Vec2;
use letters::Letters;
use pointer::Pointer;
use std::hash::{Hash, Hasher};

/// The most pages on the way to the open one whose focus is remembered.
const LONGEST_TRAIL: usize = 16;

/// A list of rows in a panel, which works alike by mouse, touch, keyboard and pad.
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Menu {
    /// How every page looks, unless it changes [`Ui::theme`].
    pub theme: Theme,
    /// The one player whose keys and pads work it, and whose bindings it shows. With `None`,
    /// everybody's do. The mouse and fingers work any menu.
    #[cfg_attr(feature = "serde", serde(default))]
    pub player: Option<usize>,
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
    /// Whether it has reserved a score that it has yet to add.
    #[cfg_attr(feature = "serde", serde(default))]
    has_reserved: bool,
    editor: Editor,
    dialog: Option<Dialog>,
    /// What the player is told beside the panel, and for how many more seconds.
    notice: String,
    notice_seconds: f32,
    /// Shows there when nothing else does: that this page's changes are not being saved.
    warning: String,
    #[cfg_attr(feature = "serde", serde(default))]
    pointer: Pointer,
    /// While it is laid out for fingers: the least side of what can be pressed.
    #[cfg_attr(feature = "serde", serde(default))]
    touch_target: Option<f32>,
    /// The tick and the place of the last click, and whether what lies there has changed since.
    last_click: Option<(u64, Vec2)>,
    changed_under_pointer: bool,
    /// Whether the language is read from the right, and whether the font is made of pixels.
    mirrored: bool,
    pixelated: bool,

    panel: Rect,
    /// The part of the panel in which the rows show.
    list: Rect,
    /// The height of the hints beneath the list.
    hints: f32,
    /// From a row's left edge to its control.
    column: f32,
    /// The widths of the prompts that can be clicked, at the start and the end of the footer.
    footer_buttons: [f32; 2],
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Mode {
    #[default]
    Browse,
    /// The pointer drags a slider or a game's own widget.
    Slide,
    /// It drags the scroll bar.
    Scroll,
    /// A binding row waits for a key, for so many more seconds.
    Listen(f32),
    OnScreenKeyboard(Letters),
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Row {
    kind: Kind,
    label: String,
    value: String,
    hint: String,
    /// Those of a binding.
    keys: Vec<Key>,
    /// A texture, and the part of it in pixels.
    picture: Option<(Texture, Rect)>,
    disabled: bool,
    /// Whether it became disabled while it had the focus, which then stays on it and does nothing.
    #[cfg_attr(feature = "serde", serde(default))]
    keeps_focus: bool,
    cell: Cell,
    /// From the top left of the list, unscrolled.
    rect: Rect,
}

impl Row {
    fn takes_focus(&self) -> bool {
        self.kind.takes_focus() && !self.disabled
    }
}

/// A row's place among those that are side by side.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Cell {
    line: usize,
    column: usize,
    columns: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Kind {
    Heading,
    #[default]
    Label,
    Space(f32),
    /// With its height.
    Picture(f32),
    Value {
        marked: bool,
    },
    Progress(f32),
    Button,
    Slot,
    Toggle(bool),
    Slider(f32),
    Choice,
    /// Which is open. Their names are the lines of the row's value.
    Tabs(usize),
    Field,
    Binding,
    /// One of the game's own, with its height.
    Widget(f32),
}

impl Kind {
    fn takes_focus(self) -> bool {
        use Kind::*;
        !matches!(self, Heading | Label | Space(_) | Picture(_) | Value { .. } | Progress(_))
    }

    /// Whether left and right work it, and so cannot move the focus.
    fn adjusts(self) -> bool {
        use Kind::*;
        matches!(self, Slider(_) | Choice | Tabs(_) | Field | Widget(_))
    }

    /// Whether its control starts at the list's column, where a switch only needs the row's end.
    fn has_wide_control(self) -> bool {
        use Kind::*;
        matches!(self, Progress(_) | Slider(_) | Choice | Field | Binding)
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
    /// its first row, and one that the player returns to is as it was left. A menu that has been
    /// hidden starts afresh.
    pub fn update<R>(
        &mut self,
        cx: &mut Context,
        page: impl Hash,
        declare: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let mut hasher = fast_hasher();
        page.hash(&mut hasher);
        let mut ui = Ui::begin(self, cx, hasher.finish());
        let answer = declare(&mut ui);
        ui.end();
        answer
    }

    /// Where the panel is or, while the menu is hidden, where it last was.
    pub fn panel(&self) -> Rect {
        self.panel
    }

    /// Whether a point of the view is the menu's, and not that of the world behind it. While a
    /// dialogue is open, every point is. None is unless the menu was declared in this tick or the
    /// last, so the answer holds both before and after [`update`](Self::update).
    pub fn covers(&self, input: &Input, point: Vec2) -> bool {
        self.tick.is_some_and(|tick| tick + 1 >= input.tick) && self.lies_over(point)
    }

    fn lies_over(&self, point: Vec2) -> bool {
        self.dialog.is_some() || self.panel.contains(point)
    }

    /// The label and place of each row under the panel's heading. Those scrolled out of sight lie
    /// beyond the panel. The question and the answers of a dialogue that is open come last.
    pub fn rows(&self) -> impl Iterator<Item = (&str, Rect)> {
        let rows = self.rows.iter().map(|row| (&*row.label, self.on_screen(row.rect)));
        let rows = rows.chain(self.dialog.iter().flat_map(Dialog::rows));
        rows.map(|(label, rect)| (label, self.mirror(rect)))
    }

    /// Where a click or a tap leaves the page, if it has called [`Ui::back`] and shows such a place.
    pub fn back_button(&self) -> Option<Rect> {
        if self.can_go_back { Some(self.mirror(self.back_area()?)) } else { None }
    }

    /// The label of the row or the answer that has the focus.
    pub fn focused(&self) -> Option<&str> {
        match &self.dialog {
            Some(dialog) => Some(dialog.focused()),
            None => self.marked_row().map(|row| &*row.label),
        }
    }

    /// Whether any key may be meant for it, as text, as a new binding or as an answer. A game's own
    /// shortcuts should wait.
    pub fn capturing(&self) -> bool {
        matches!(self.mode, Mode::Listen(_)) || self.typing() || self.dialog.is_some()
    }

    /// What the player is being told beside the panel: see [`Ui::notify`].
    pub fn notice(&self) -> Option<&str> {
        let text = if self.notice_seconds > 0.0 { &self.notice } else { &self.warning };
        if text.is_empty() { None } else { Some(text) }
    }

    fn typing(&self) -> bool {
        self.focused_row().is_some_and(|row| row.kind == Kind::Field)
    }

    fn focused_row(&self) -> Option<&Row> {
        self.rows.get(self.focus).filter(|row| row.takes_focus())
    }

    /// The row that shows the focus's mark. Unlike the focused row, it may be disabled.
    fn marked_row(&self) -> Option<&Row> {
        self.rows.get(self.focus).filter(|row| row.takes_focus() || row.keeps_focus)
    }

    /// Turns to another page. A menu that was hidden forgets the pages before.
    fn open(&mut self, page: u64, was_hidden: bool) {
        if was_hidden {
            self.trail.clear();
        } else {
            self.trail.push((self.page, self.focus));
        }
        let known = self.trail.iter().position(|&(earlier, _)| earlier == page);
        self.focus = 0;
        if let Some(index) = known {
            // The player has come back to it, so the pages after it are no longer on the way here.
            self.focus = self.trail[index].1;
            self.trail.truncate(index);
        }
        // A game that makes up a page in every tick must not fill the memory.
        self.trail.drain(..self.trail.len().saturating_sub(LONGEST_TRAIL));
        self.page = page;
        self.mode = Mode::Browse;
        self.armed = false;
        self.scroll_to = 0.0;
        self.pointer = Pointer::default();
        self.name = None;
        self.editor = Editor::default();
        self.dialog = None;
        self.notice_seconds = 0.0;
        self.changed_under_pointer = true;
        self.rows.clear();
    }
}

impl State for Menu {
    fn feed(&self, sum: &mut Checksum) {
        // The page's hash differs between platforms.
        sum.add(&(self.focus, self.rows.len(), self.capturing(), &self.name));
    }
}
