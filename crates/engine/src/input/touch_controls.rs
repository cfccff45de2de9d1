//! An on-screen stick and buttons. A game lays them out in one tick, and in the next the fingers
//! work them as they were drawn.

use super::press::{DEAD_ZONE, PRESS_DEPTH, PressState, RELEASE_DEPTH, without_dead_zone};
use super::screen::TARGET;
use super::touch::Finger;
use super::{Controller, Input, Touch};
use crate::base::rect::Rect;
use glam::{Vec2, vec2};

// Lengths in points.
const STICK: f32 = 124.0;
const BUTTON: f32 = 76.0;
const GAP: f32 = 12.0;
/// From the edge of the safe area.
const MARGIN: f32 = 20.0;
/// How far beside a stick or a button a thumb still takes it. Nobody looks at their thumbs.
const STICK_REACH: f32 = 40.0;
const BUTTON_REACH: f32 = 10.0;
/// The share of a stick's radius at which it leans fully.
pub(crate) const THROW: f32 = 0.55;

/// The ways of a stick's four actions.
pub(crate) const WAYS: [Vec2; 4] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y];

#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum ControlKind {
    Stick,
    #[default]
    Button,
    Pause,
    /// The rest of the screen.
    Tap,
}

/// The kind and the index of the control on which a finger came down.
pub(super) type Claim = (ControlKind, usize);

/// One stick or button of [`TouchControls`], for its options.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TouchControl {
    pub(crate) kind: ControlKind,
    pub(crate) rect: Rect,
    pub(crate) label: String,
    /// One for each of [`WAYS`]. A button has only the first.
    pub(crate) actions: [String; 4],
    /// In logical units.
    least_side: f32,
}

impl TouchControl {
    /// Puts it in a place of the game's choosing, which is grown to 44 points if it is less.
    pub fn at(&mut self, rect: Rect) -> &mut Self {
        self.rect = Rect::centered(rect.center(), rect.size().max(Vec2::splat(self.least_side)));
        self
    }

    /// Sets the actions that a stick presses: left, right, up and down, with `""` for none.
    pub fn actions(&mut self, actions: [&str; 4]) -> &mut Self {
        for (own, action) in self.actions.iter_mut().zip(actions) {
            action.clone_into(own);
        }
        self
    }

    fn distance(&self, position: Vec2) -> f32 {
        position.distance(position.max(self.rect.min).min(self.rect.max))
    }

    /// How far a finger leans it, before the dead zone. It is at most 1 long.
    pub(crate) fn lean(&self, finger: Vec2) -> Vec2 {
        let throw = self.rect.size().min_element() / 2.0 * THROW;
        ((finger - self.rect.center()) / throw).clamp_length_max(1.0)
    }
}

/// Declares what [`Input::touch_controls`] shows. An action is one that
/// [`Context::bind`](crate::Context::bind) has named, or `"confirm"` or `"back"`.
pub struct TouchControls<'a> {
    /// Those beyond `count` are the last tick's, kept for their buffers.
    all: &'a mut Vec<TouchControl>,
    count: usize,
    area: Rect,
    point: f32,
}

impl TouchControls<'_> {
    /// A stick at the bottom left. It steers [`Input::direction`], and any
    /// [`actions`](TouchControl::actions) that it is given.
    pub fn stick(&mut self) -> &mut TouchControl {
        let corner = vec2(self.area.min.x, self.area.max.y);
        let center = corner + vec2(1.0, -1.0) * (MARGIN + STICK / 2.0) * self.point;
        self.add(ControlKind::Stick, "", center, STICK)
    }

    /// A button that holds an action. Buttons go from the bottom right, two to a row, and a finger
    /// can slide from one to another. The labels `<`, `>`, `^` and `v` are arrows.
    pub fn button(&mut self, action: &str, label: &str) -> &mut TouchControl {
        let earlier = self.all[..self.count].iter().filter(|it| it.kind == ControlKind::Button);
        let number = earlier.count();
        let cell = vec2((number % 2) as f32, (number / 2) as f32);
        // The outer button of a row is the higher, as on a pad, since a thumb turns about its base.
        let raise = if cell.x == 0.0 { (STICK - BUTTON) / 2.0 } else { 0.0 };
        let offset = cell * (BUTTON + GAP) + MARGIN + BUTTON / 2.0 + vec2(0.0, raise);
        let center = self.area.max - offset * self.point;
        let button = self.add(ControlKind::Button, action, center, BUTTON);
        button.label.push_str(label);
        button
    }

    /// A small button at the top right, with the sign for a pause. No finger slides onto it.
    pub fn pause(&mut self, action: &str) -> &mut TouchControl {
        let corner = vec2(self.area.max.x, self.area.min.y);
        let center = corner + vec2(-1.0, 1.0) * (GAP + TARGET / 2.0) * self.point;
        self.add(ControlKind::Pause, action, center, TARGET)
    }

    /// Has a tap on the rest of the screen press an action.
    pub fn tap(&mut self, action: &str) {
        let area = self.area;
        self.add(ControlKind::Tap, action, area.center(), 0.0).rect = area;
    }

    fn add(&mut self, kind: ControlKind, action: &str, at: Vec2, side: f32) -> &mut TouchControl {
        if self.count == self.all.len() {
            self.all.push(TouchControl::default());
        }
        let control = &mut self.all[self.count];
        self.count += 1;
        control.kind = kind;
        control.rect = Rect::centered(at, Vec2::splat(side * self.point));
        control.least_side = TARGET * self.point;
        control.label.clear();
        control.actions([action, "", "", ""])
    }
}

/// What the on-screen controls do to one action.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TouchAction {
    pub name: String,
    /// How far it is pressed, from 0 to 1.
    pub depth: f32,
    /// `None` while nothing holds it, or a stick leans too little to press it.
    pub press: Option<PressState>,
    /// The last tick in which a finger could have pressed it.
    last_offered: Option<u64>,
    /// Whether its control has just come up under a finger that was down already.
    found_held: bool,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct OnScreen {
    /// As they were last declared. Prompts go by them even while they are hidden.
    pub controls: Vec<TouchControl>,
    /// The last tick in which they were declared.
    declared: Option<u64>,
    /// Every action that a control has had.
    pub(super) actions: Vec<TouchAction>,
    /// Where the stick points.
    pub(super) direction: Vec2,
}

impl OnScreen {
    /// Takes back what a tap on the rest of the screen has pressed in this tick.
    pub(super) fn spend_taps(&mut self) {
        for control in self.controls.iter().filter(|control| control.kind == ControlKind::Tap) {
            self.actions.retain(|action| action.name != control.actions[0]);
        }
    }
}

impl Input {
    /// Lays out an on-screen stick and buttons inside the safe area. Call it in each tick in which
    /// they should be there, and [`Frame::touch_controls`](crate::Frame::touch_controls) in `draw`.
    ///
    /// ```
    /// # fn update(cx: &mut engine::Context) {
    /// cx.input.touch_controls(|pad| {
    ///     pad.stick().actions(["left", "right", "", "duck"]);
    ///     pad.button("jump", "Jump");
    ///     pad.pause("pause");
    /// });
    /// # }
    /// ```
    ///
    /// # Panics
    /// If an action was never named.
    #[track_caller]
    pub fn touch_controls(&mut self, declare: impl FnOnce(&mut TouchControls)) {
        let area = self.safe_area();
        let point = self.units_per_point();
        let mut pad = TouchControls { all: &mut self.on_screen.controls, count: 0, area, point };
        declare(&mut pad);
        pad.all.truncate(pad.count);
        self.on_screen.declared = Some(self.tick);
        // A name that was never bound panics here, where the game's line can be named.
        for action in self.on_screen.controls.iter().flat_map(|control| &control.actions) {
            if !matches!(action.as_str(), "" | "confirm" | "back") {
                self.actions.get(action);
            }
        }
    }

    /// Where the on-screen control for an action is, if this tick has declared one.
    pub fn touch_control(&self, action: &str) -> Option<Rect> {
        let is_there = self.on_screen.declared == Some(self.tick);
        let (control, _) = self.control_for(action)?;
        is_there.then_some(control.rect)
    }

    /// The control that last had an action, and the action's place among those of a stick.
    pub(crate) fn control_for(&self, action: &str) -> Option<(&TouchControl, usize)> {
        if action.is_empty() {
            return None;
        }
        self.on_screen.controls.iter().find_map(|control| {
            Some((control, control.actions.iter().position(|own| own == action)?))
        })
    }

    /// The controls to draw, each with the place of the finger that holds it. Another player's pad
    /// does not hide them.
    pub(crate) fn shown_controls(&self) -> impl Iterator<Item = (&TouchControl, Option<Vec2>)> {
        let owner = self.of(self.seats.owner(Controller::Touch));
        let shows = self.on_screen.declared == Some(self.tick) && owner.using_touch();
        let controls: &[TouchControl] = if shows { &self.on_screen.controls } else { &[] };
        controls
            .iter()
            .enumerate()
            .map(|(index, control)| (control, self.finger_on(index).map(|touch| touch.position)))
    }

    /// The controls that the last tick left on the screen.
    fn live_controls(&self) -> &[TouchControl] {
        let were_there = self.on_screen.declared.is_some_and(|tick| tick + 1 >= self.tick);
        if were_there { &self.on_screen.controls } else { &[] }
    }

    /// The control that a finger takes by coming down here. A button goes before a stick.
    pub(super) fn claim_at(&self, position: Vec2) -> Option<Claim> {
        let button =
            self.nearest(position, &[ControlKind::Button, ControlKind::Pause], BUTTON_REACH);
        let index =
            button.or_else(|| self.nearest(position, &[ControlKind::Stick], STICK_REACH))?;
        Some((self.on_screen.controls[index].kind, index))
    }

    fn nearest(&self, position: Vec2, kinds: &[ControlKind], reach: f32) -> Option<usize> {
        let controls = self.live_controls().iter().enumerate();
        let wanted = controls.filter(|(_, control)| kinds.contains(&control.kind));
        let distances = wanted.map(|(index, control)| (index, control.distance(position)));
        let near = distances.filter(|&(_, distance)| distance <= reach * self.units_per_point());
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The finger that holds a control. One that came down on a button may have slid to another.
    fn finger_on(&self, index: usize) -> Option<&Touch> {
        let kind = self.live_controls().get(index)?.kind;
        let holds = |finger: &&Finger| match finger.claim {
            None => kind == ControlKind::Tap && finger.touch.tapped(),
            Some(_) if finger.touch.ended => false,
            Some((ControlKind::Button, _)) => {
                let position = finger.touch.position;
                self.nearest(position, &[ControlKind::Button], BUTTON_REACH) == Some(index)
            }
            Some(claim) => claim == (kind, index),
        };
        self.fingers.all.iter().find(holds).map(|finger| &finger.touch)
    }

    /// Turns the fingers' places into presses of actions, once a tick's events are in.
    pub(super) fn apply_touch_controls(&mut self) {
        let mut actions = std::mem::take(&mut self.on_screen.actions);
        for action in &mut actions {
            action.press = action.press.and_then(PressState::older);
            action.depth = 0.0;
            action.found_held = false;
        }
        self.on_screen.direction = self.measure_depths(&mut actions);
        for action in &mut actions {
            match &mut action.press {
                // A finger that has rested on a button all through a pause has not pressed it again.
                None if action.depth > PRESS_DEPTH && action.found_held => {
                    action.press = Some(PressState::ALREADY_DOWN);
                }
                None if action.depth > PRESS_DEPTH => action.press = Some(PressState::NEW),
                Some(press) if action.depth < RELEASE_DEPTH => press.released = true,
                _ => {}
            }
            if self.live_controls().iter().any(|control| control.actions.contains(&action.name)) {
                action.last_offered = Some(self.tick);
            }
        }
        self.on_screen.actions = actions;
    }

    /// Sets how far the fingers press each control's actions, and gives where the first stick
    /// points. A second stick is for aiming, by its actions alone.
    fn measure_depths(&self, actions: &mut Vec<TouchAction>) -> Vec2 {
        let controls = self.live_controls();
        let first_stick = controls.iter().position(|control| control.kind == ControlKind::Stick);
        let mut direction = Vec2::ZERO;
        for (index, control) in controls.iter().enumerate() {
            let finger = self.finger_on(index);
            let depths = match finger {
                None => [0.0; 4],
                Some(finger) if control.kind == ControlKind::Stick => {
                    let lean = without_dead_zone(control.lean(finger.position), DEAD_ZONE);
                    if first_stick == Some(index) {
                        direction = lean;
                    }
                    WAYS.map(|way| lean.dot(way))
                }
                Some(_) => [1.0, 0.0, 0.0, 0.0],
            };
            // A tap counts when the finger lifts, so it is new however long that was down.
            let was_down = control.kind != ControlKind::Tap && finger.is_some_and(|it| !it.began);
            for (name, depth) in control.actions.iter().zip(depths) {
                if name.is_empty() {
                    continue;
                }
                let action = find_or_add(actions, name);
                if depth > action.depth {
                    action.depth = depth;
                    action.found_held = was_down && action.last_offered != Some(self.tick - 1);
                }
            }
        }
        direction
    }
}

fn find_or_add<'a>(actions: &'a mut Vec<TouchAction>, name: &str) -> &'a mut TouchAction {
    let index = actions.iter().position(|action| action.name == name).unwrap_or_else(|| {
        actions.push(TouchAction { name: name.into(), ..TouchAction::default() });
        actions.len() - 1
    });
    &mut actions[index]
}
