//! The picture, and where things are in it.

use super::Boggle;
use super::board::Board;
use super::round::{Round, Verdict};
use engine::prelude::*;

const TRAY: Rect = Rect::new(40.0, 90.0, 420.0, 420.0);
const LIST: Rect = Rect::new(510.0, 150.0, 400.0, 308.0);
const COLUMNS: usize = 4;
const SLOT: Vec2 = vec2(100.0, 28.0);

const INK: Color = Color::hex(0x17323a);
const IVORY: Color = Color::hex(0xf7efdc);
const AMBER: Color = Color::hex(0xffb547);
const MINT: Color = Color::hex(0x7fe3b0);

pub fn tile(board: &Board, cell: usize) -> Rect {
    let grid = vec2(board.width as f32, board.height() as f32);
    let side = (TRAY.size().x - 20.0) / grid.max_element();
    let at = vec2((cell % board.width) as f32, (cell / board.width) as f32);
    Rect::at(TRAY.center() + (at - grid / 2.0) * side, Vec2::splat(side))
}

/// The cell under the pointer. Once a path has begun only a tile's middle counts, so that a
/// diagonal stroke does not catch the corners beside it.
pub fn cell_at(board: &Board, pointer: Vec2, first: bool) -> Option<usize> {
    (0..board.cells.len()).find(|&cell| {
        let tile = tile(board, cell);
        tile.contains(pointer) && (first || tile.center().distance(pointer) < tile.size().x * 0.42)
    })
}

/// How many rows of the word list do not fit.
pub fn hidden_rows(round: &Round) -> f32 {
    (listed(round).len().div_ceil(COLUMNS) as f32 - LIST.size().y / SLOT.y).max(0.0)
}

fn listed(round: &Round) -> Vec<&String> {
    if round.clock.running() { round.found.iter().collect() } else { round.all.keys().collect() }
}

pub fn draw(game: &Boggle, frame: &mut Frame) {
    let round = &game.round;
    let playing = round.clock.running();
    frame.gradient(frame.view(), Color::hex(0x1d4f5a), Color::hex(0x0d242d));
    frame.rect(Rect::new(490.0, 90.0, 440.0, 420.0)).rounded(22.0).color(Color::BLACK.alpha(0.25));
    let count = format_args!("{} of {} words", round.found.len(), round.all.len());
    frame.text(count, vec2(LIST.min.x + 8.0, 106.0)).color(IVORY.alpha(0.7));
    let score = frame.text(format_args!("Score {}", round.score()), vec2(LIST.max.x - 8.0, 106.0));
    score.font(Font::BOLD).origin(Vec2::X).color(MINT);
    let keys = if playing { "[confirm] Give up and see every word" } else { "[confirm] New round" };
    frame.prompt(keys, vec2(LIST.center().x, 484.0)).centered().size(16.0).color(IVORY.alpha(0.7));

    let bar = Rect::new(575.0, 43.0, 355.0, 12.0);
    let seconds = round.clock.left().ceil() as u32;
    let clock = frame.text(format_args!("{}:{:02}", seconds / 60, seconds % 60), vec2(494.0, 48.0));
    clock.font(Font::BOLD).size(30.0).origin(vec2(0.0, 0.5)).color(IVORY);
    frame.rect(bar).rounded(6.0).color(Color::BLACK.alpha(0.25));
    frame
        .rect(Rect::at(bar.min, bar.size() * vec2(1.0 - round.clock.progress(), 1.0)))
        .rounded(6.0)
        .color(AMBER);

    // The board shows the path that is being traced, or else that of the word under the pointer.
    let path = match draw_list(game, frame) {
        Some(word) if round.path.is_empty() => &round.all[word],
        _ => &round.path,
    };
    draw_board(&round.board, path, frame);
    let (banner, color) = match &game.verdict {
        _ if !path.is_empty() => (round.board.spell(path).to_uppercase(), AMBER),
        Some((word, Verdict::New)) => (word.to_uppercase(), MINT),
        Some((_, Verdict::Again)) => ("You have that one".into(), IVORY),
        Some((_, Verdict::Unknown)) => ("Not in the list".into(), Color::hex(0xff8f8f)),
        None => (if playing { "Drag to spell a word" } else { "Point at a word" }.into(), IVORY),
    };
    frame
        .text(banner, vec2(TRAY.center().x, 48.0))
        .font(Font::BOLD)
        .size(32.0)
        .color(color)
        .centered();
}

/// Gives the word under the pointer.
fn draw_list<'a>(game: &'a Boggle, frame: &mut Frame) -> Option<&'a String> {
    let pointer = frame.input().pointer();
    let hidden = hidden_rows(&game.round);
    let mut pointed = None;
    frame.clip(LIST, |frame| {
        for (index, word) in listed(&game.round).into_iter().enumerate() {
            let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32 - game.scroll);
            let slot = Rect::at(LIST.min + place * SLOT, SLOT);
            if slot.contains(pointer) && LIST.contains(pointer) {
                frame.rect(slot).rounded(8.0).color(AMBER.alpha(0.25));
                pointed = Some(word);
            }
            let (font, color) = if game.round.found.contains(word) {
                (Font::BOLD, MINT)
            } else {
                (Font::REGULAR, IVORY)
            };
            let text =
                frame.text(word, slot.center().with_x(slot.min.x + 8.0)).origin(vec2(0.0, 0.5));
            text.font(font).size((150.0 / word.len() as f32).min(19.0)).color(color);
        }
    });
    if hidden > 0.0 {
        let top = LIST.min.y + (LIST.size().y - 60.0) * game.scroll / hidden;
        frame
            .rect(Rect::new(LIST.max.x + 6.0, top, 5.0, 60.0))
            .rounded(3.0)
            .color(IVORY.alpha(0.4));
    }
    pointed
}

fn draw_board(board: &Board, path: &[usize], frame: &mut Frame) {
    frame.rect(TRAY).rounded(22.0).color(Color::BLACK.alpha(0.25));
    let side = tile(board, 0).size().x;
    for cell in 0..board.cells.len() {
        let face = tile(board, cell).grow(-0.08 * side);
        let color = if path.contains(&cell) { AMBER } else { IVORY };
        frame
            .rect(face.shift(vec2(0.0, 0.05 * side)))
            .rounded(0.16 * side)
            .color(color.mix(INK, 0.4));
        frame.rect(face).rounded(0.16 * side).color(color);
    }
    for pair in path.windows(2) {
        let stroke = frame.line(tile(board, pair[0]).center(), tile(board, pair[1]).center());
        stroke.width(0.2 * side).cap(Cap::Round).color(Color::hex(0xf58a3c));
    }
    for (cell, letters) in board.cells.iter().enumerate() {
        let letters = format_args!("{}{}", letters[..1].to_uppercase(), &letters[1..]);
        frame
            .text(letters, tile(board, cell).center())
            .font(Font::BOLD)
            .size(0.44 * side)
            .color(INK)
            .centered();
    }
}
