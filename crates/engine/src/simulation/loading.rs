//! How assets come and go.

use super::Context;
use crate::assets::shader::SHADER_BYTES;
use crate::assets::{Pixels, Shader, TEXTURE_SIDE, Typeface};
use crate::audio::{SOUND_BYTES, Samples, Song, Synth};
use crate::base::error::Result;
use crate::base::handle::{Effect, Font, Id, Mesh, Sound, Texture};
use crate::content::{IMAGE_BYTES, Image, MODEL_BYTES, Model, read_model};
use crate::files::{Source, Watcher, text};
use crate::text::typeface::FONT_BYTES;
use glam::{UVec2, uvec2};
pub(super) use sealed::{Any, Kind};

/// A sound longer than this many seconds is decoded while it plays.
const STREAMED: f32 = 10.0;

/// A [`Texture`], [`Font`], [`Mesh`], [`Effect`] or [`Sound`].
pub trait Handle: Copy + sealed::Handle {}

/// What [`Context::add`] takes.
///
/// | It | Becomes a |
/// |---|---|
/// | [`Image`], [`Target`] | [`Texture`] |
/// | [`Typeface`] | [`Font`] |
/// | [`Model`] | [`Mesh`] |
/// | [`Shader`] | [`Effect`] |
/// | [`Synth`], [`Song`], [`Samples`] | [`Sound`] |
pub trait Asset: sealed::Asset {
    /// What it becomes.
    type Handle: Handle;
}

/// A texture that [`Frame::target`](crate::Frame::target) draws into. It starts clear.
#[derive(Clone, Copy, Debug)]
pub struct Target(UVec2);

impl Target {
    /// A target of this size in pixels. Each side is brought within 1 to 8192.
    pub fn new(width: u32, height: u32) -> Self {
        Self(uvec2(width, height).clamp(UVec2::ONE, UVec2::splat(TEXTURE_SIDE)))
    }

    /// A target with as many pixels as the view has on the screen. It is drawn into, and shown, in
    /// logical units. `update` cannot know the window's size, so [`Assets::size`](crate::Assets::size)
    /// gives zero for it.
    pub fn screen() -> Self {
        Self(UVec2::ZERO)
    }
}

pub(super) enum Content {
    Pixels(Pixels),
    Typeface(Box<Typeface>),
    Model(Model),
    Shader(Box<Shader>),
    Samples(Samples),
}

mod sealed {
    #[derive(Clone, Copy, PartialEq)]
    pub enum Kind {
        Texture,
        Font,
        Mesh,
        Effect,
        Sound,
    }

    #[derive(Clone, Copy, PartialEq)]
    pub struct Any(pub(super) Kind, pub(super) super::Id);

    impl Any {
        pub fn kind(self) -> Kind {
            self.0
        }
    }

    pub trait Handle {
        const KIND: Kind;
        fn wrap(any: Any) -> Self;
        fn erase(self) -> Any;
    }

    pub struct Wrapped(pub(super) super::Content);

    pub trait Asset {
        fn content(self) -> Wrapped;
    }
}

macro_rules! assets {
    ($($handle:ident: $($asset:ty => $content:expr),+;)*) => {$(
        impl Handle for $handle {}
        impl sealed::Handle for $handle {
            const KIND: Kind = Kind::$handle;
            fn wrap(any: Any) -> Self {
                Self(any.1)
            }
            fn erase(self) -> Any {
                Any(Self::KIND, self.0)
            }
        }
        $(impl Asset for $asset {
            type Handle = $handle;
        }
        impl sealed::Asset for $asset {
            fn content(self) -> sealed::Wrapped {
                let convert: fn(Self) -> Content = $content;
                sealed::Wrapped(convert(self))
            }
        })+
    )*};
}

assets! {
    Texture: Image => |it| Content::Pixels(Pixels::Image(it)), Target => |it| Content::Pixels(Pixels::Target(it.0));
    Font: Typeface => |it| Content::Typeface(it.into());
    Mesh: Model => Content::Model;
    Effect: Shader => |it| Content::Shader(it.into());
    Sound: Samples => Content::Samples, Synth => |it| Content::Samples(it.into()), Song => |it| Content::Samples(it.into());
}

impl Context {
    /// Loads a file: PNG as a [`Texture`], TTF or OTF as a [`Font`], OBJ, glTF or GLB as a [`Mesh`],
    /// WGSL as an [`Effect`], WAV or Ogg Vorbis as a [`Sound`]. One on disk is reloaded when it is saved.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn load(cx: &mut Context) -> Result<()> {
    /// let ship: Texture = cx.load("ship.png")?;
    /// # Ok(()) }
    /// ```
    pub fn load<H: Handle>(&mut self, source: impl Into<Source>) -> Result<H> {
        self.load_any(H::KIND, source.into()).map(H::wrap)
    }

    /// Takes in something made in code, and gives its handle.
    pub fn add<A: Asset>(&mut self, asset: A) -> A::Handle {
        sealed::Handle::wrap(self.insert(asset.content().0))
    }

    /// Gives back an asset's memory. What is built in stays.
    pub fn free(&mut self, handle: impl Handle) {
        self.remove(handle.erase());
    }

    fn load_any(&mut self, kind: Kind, source: Source) -> Result<Any> {
        let mut watcher = Watcher::default();
        let content = self.decode(kind, &source, &mut watcher)?;
        let any = self.insert(content);
        self.assets_added.add(&source.key());
        self.reloader.watch(source, Some(any), watcher);
        Ok(any)
    }

    pub(super) fn decode(
        &self,
        kind: Kind,
        source: &Source,
        watcher: &mut Watcher,
    ) -> Result<Content> {
        let folder = &self.config.folder;
        let name = folder.describe(source);
        let mut read = |source: &Source, limit| {
            watcher.add(folder.path(source));
            folder.read(source, limit)
        };
        let mut decode = || -> Result<Content> {
            Ok(match kind {
                Kind::Texture => {
                    Content::Pixels(Pixels::Image(Image::decode(&read(source, IMAGE_BYTES)?)?))
                }
                Kind::Font => {
                    let bytes = read(source, FONT_BYTES)?;
                    let mut page = |name: &str| {
                        let source = source.sibling(name);
                        Image::decode(&read(&source, IMAGE_BYTES)?).map_err(|e| e.in_file(&source))
                    };
                    Content::Typeface(Typeface::decode(bytes, &mut page)?.into())
                }
                Kind::Effect => {
                    Content::Shader(Shader::new(&name, text(&read(source, SHADER_BYTES)?)?)?.into())
                }
                Kind::Mesh => {
                    let bytes = read(source, MODEL_BYTES)?;
                    let mut sibling = |name: &str| {
                        // No file has a longer name, and an error would quote all of it.
                        let name = &name[..name.floor_char_boundary(4096)];
                        Ok(read(&source.sibling(name), MODEL_BYTES)?.into_owned())
                    };
                    Content::Model(read_model(&name, &bytes, &mut sibling)?)
                }
                Kind::Sound => {
                    let bytes = read(source, SOUND_BYTES)?;
                    let streamed = Samples::stream(&bytes)?;
                    Content::Samples(if streamed.duration() > STREAMED {
                        streamed
                    } else {
                        drop(streamed);
                        Samples::decode(bytes)?
                    })
                }
            })
        };
        decode().map_err(|error| error.in_file(&name))
    }

    fn insert(&mut self, content: Content) -> Any {
        let assets = &mut self.assets;
        let stamp = assets.versioned(());
        let any = match content {
            Content::Pixels(pixels) => {
                Any(Kind::Texture, assets.textures.insert(stamp.with(pixels)))
            }
            Content::Typeface(typeface) => Any(Kind::Font, assets.fonts.insert(*typeface)),
            Content::Model(model) => {
                Any(Kind::Mesh, assets.meshes.insert(stamp.with(model.into())))
            }
            Content::Shader(shader) => {
                Any(Kind::Effect, assets.effects.insert(stamp.with(*shader)))
            }
            Content::Samples(samples) => Any(Kind::Sound, self.audio.add(samples).0),
        };
        self.assets_added.add(&(any.0 as u8, any.1.index));
        any
    }

    pub(super) fn replace(&mut self, Any(_, id): Any, content: Content) -> Option<()> {
        let assets = &mut self.assets;
        let stamp = assets.versioned(());
        match content {
            Content::Pixels(pixels) => *assets.textures.get_mut(id)? = stamp.with(pixels),
            Content::Model(model) => *assets.meshes.get_mut(id)? = stamp.with(model.into()),
            Content::Samples(samples) => self.audio.replace(Sound(id), samples),
            Content::Typeface(mut typeface) => {
                let slot = assets.fonts.get_mut(id)?;
                typeface.fallback = slot.fallback;
                (*slot, assets.font_revision) = (*typeface, stamp.revision);
            }
            Content::Shader(mut shader) => {
                let slot = assets.effects.get_mut(id)?;
                shader.inherit(&slot.value);
                *slot = stamp.with(*shader);
            }
        }
        Some(())
    }

    fn remove(&mut self, any @ Any(kind, id): Any) {
        self.reloader.forget(any);
        let assets = &mut self.assets;
        let revision = assets.touch();
        match kind {
            Kind::Texture => drop(assets.textures.remove(id)),
            Kind::Effect => drop(assets.effects.remove(id)),
            Kind::Sound => self.audio.free(Sound(id)),
            Kind::Mesh if Mesh(id) != Mesh::CUBE => drop(assets.meshes.remove(id)),
            Kind::Font if ![Font::REGULAR, Font::BOLD].contains(&Font(id)) => {
                assets.fonts.remove(id);
                assets.font_revision = revision;
            }
            Kind::Mesh | Kind::Font => {}
        }
    }
}
