//! A game with all that is attached to its run.

use super::{Loader, Painter, Shot, capture::Captures};
use crate::audio::Speakers;
use crate::base::error::Result;
use crate::content::Image;
use crate::draw::view::View;
use crate::files::unwritable;
use crate::session::{Game, Session};
use glam::UVec2;
use std::path::Path;

pub(crate) struct Runner<'s> {
    pub session: &'s mut Session,
    pub game: Box<dyn Game>,
    pub painter: Painter,
    /// The size of the window or the image.
    pub pixels: UVec2,
    load: Loader,
    speakers: Option<Speakers>,
    captures: Captures,
}

impl<'s> Runner<'s> {
    pub(super) fn new(session: &'s mut Session, game: Box<dyn Game>, load: Loader) -> Result<Self> {
        let (pixels, captures) =
            (session.options.pixels(&session.cx.config), Captures::create(session)?);
        Ok(Self {
            session,
            game,
            painter: Painter::default(),
            pixels,
            load,
            speakers: None,
            captures,
        })
    }

    /// Call it once the window is there, so that a game that cannot start gives only one message.
    pub fn open_speakers(&mut self) {
        if !self.session.options.mute {
            self.speakers.get_or_insert_with(Speakers::open);
        }
    }

    /// Some browsers let sound start only while a key or a click is being handled.
    pub fn poll_speakers(&mut self) {
        self.speakers.iter_mut().for_each(Speakers::poll);
    }

    pub fn tick(&mut self) -> Result<()> {
        self.session.tick(&mut *self.game)?;
        for command in self.session.cx.audio.drain() {
            self.captures.hear(&command);
            self.speakers.iter_mut().for_each(|speakers| speakers.send(command.clone()));
        }
        self.poll_speakers();
        let (session, game) = (&*self.session, &*self.game);
        self.captures.tick(session, || self.painter.picture(session, game, self.pixels))
    }

    pub fn rewind(&mut self, ticks: u64) -> Result<()> {
        self.game =
            self.session.rewind(self.load, self.session.cx.ticks().saturating_sub(ticks))?;
        Ok(())
    }

    /// The view that the window's size gives, which the game learns of in its next tick.
    pub fn view(&self) -> View {
        self.session.cx.config.view(self.pixels)
    }

    pub fn record(&mut self, shot: Shot) {
        self.painter.record(self.session, &*self.game, shot);
    }

    pub fn screenshot(&mut self, path: &Path) -> Result<()> {
        let png = self
            .painter
            .picture(self.session, &*self.game, self.pixels)
            .and_then(|image| Image::encode(&image));
        std::fs::write(path, png?).map_err(unwritable(path))
    }

    /// Takes the picture of `--screenshot`, and lets the GPU go.
    pub fn last_frame(&mut self) -> Result<()> {
        let taken =
            self.session.options.screenshot.clone().map_or(Ok(()), |path| self.screenshot(&path));
        self.painter.detach();
        taken
    }

    /// Closes every file, whatever went wrong, and gives the first error.
    pub fn finish(self, played: Result<()>) -> Result<()> {
        super::print_kept(self.session);
        let recorded = self.session.finish(Some(self.session.checksum(&*self.game)));
        let captured = self.captures.finish();
        played.and(recorded).and(captured)?;
        let options = &self.session.options;
        if options.headless || options.stats {
            let mut summary = self.session.summary(&*self.game);
            if options.stats {
                self.painter.meter.summarise(&mut summary);
            }
            super::host::print(&summary.0);
        }
        Ok(())
    }
}
