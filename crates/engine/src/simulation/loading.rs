//! How assets come and go: [`Context::add`], [`Context::free`], and decoding a file.
//!
//! A file is decoded to [`Content`], which is wrapped as [`Stored`] so that snapshots can share it,
//! and inserted in the table of its kind. A reload replaces it there, so the handle stays the same.

use super::{Context, Format, Loader};
use crate::assets::shader::SHADER_BYTES;
use crate::assets::{MeshData, Pixels, Shader, Shared, TEXTURE_SIDE, Typeface};
use crate::audio::{SOUND_BYTES, Samples, Song, Synth};
use crate::base::error::{Result, warn};
use crate::base::handle::{Effect, Font, Id, Mesh, Sound, Texture};
use crate::content::{IMAGE_BYTES, Image, MODEL_BYTES, Model, read_model, read_picture};
use crate::files::{Source, Watcher, text};
use crate::text::typeface::FONT_BYTES;
use glam::{UVec2, uvec2};
pub(super) use sealed::{AnyHandle, Kind};
use std::sync::Arc;

/// A [`Texture`], [`Font`], [`Mesh`], [`Effect`] or [`Sound`].
pub trait Handle: Copy + Format + sealed::Handle {}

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
    /// A target of this size in pixels. Each side is brought within 1 to 8192, with a warning if it
    /// was longer.
    pub fn new(width: u32, height: u32) -> Self {
        if width.max(height) > TEXTURE_SIDE {
            warn(format_args!(
                "a target of {width}x{height} is cut short: a side may be {TEXTURE_SIDE}"
            ));
        }
        Self(uvec2(width, height).clamp(UVec2::ONE, UVec2::splat(TEXTURE_SIDE)))
    }

    /// A target with as many pixels as the view has on the screen. It is drawn into, and shown, in
    /// logical units. `update` cannot know the window's size, so
    /// [`Assets::size`](crate::Assets::size) gives zero for it.
    pub fn screen() -> Self {
        Self(UVec2::ZERO)
    }
}

/// An asset as it was decoded or made.
pub(super) enum Content {
    Pixels(Pixels),
    Typeface(Box<Typeface>),
    Model(Model),
    Shader(Box<Shader>),
    Samples(Samples),
}

/// Content in the form in which it is kept. Clones share it.
#[derive(Clone)]
pub(super) enum Stored {
    Pixels(Shared<Pixels>),
    Typeface(Box<Typeface>),
    Model(Shared<MeshData>),
    Shader(Shared<Shader>),
    Samples(Samples),
}

pub(super) fn untyped(handle: impl Handle) -> AnyHandle {
    handle.untyped()
}

pub(super) fn typed<H: Handle>(any: AnyHandle) -> H {
    H::wrap(any)
}

/// Nothing outside can name these, so no other crate can implement [`Handle`] or [`Asset`].
mod sealed {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum Kind {
        Texture,
        Font,
        Mesh,
        Effect,
        Sound,
    }

    /// A handle of any of the five types, with its type as a value.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct AnyHandle(pub(super) Kind, pub(super) super::Id);

    pub trait Handle {
        const KIND: Kind;
        fn wrap(any: AnyHandle) -> Self;
        fn untyped(self) -> AnyHandle;
    }

    pub struct Wrapped(pub(super) super::Content);

    pub trait Asset {
        fn content(self) -> Wrapped;
    }
}

/// Each line names a handle's type, and then each type that becomes one, with how it does.
macro_rules! assets {
    ($($handle:ident: $($asset:ty => $content:expr),+;)*) => {$(
        impl Handle for $handle {}
        impl Format for $handle {
            fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
                loader.handle(<Self as sealed::Handle>::KIND, source).map(typed)
            }
        }
        impl sealed::Handle for $handle {
            const KIND: Kind = Kind::$handle;
            fn wrap(any: AnyHandle) -> Self {
                Self(any.1)
            }
            fn untyped(self) -> AnyHandle {
                AnyHandle(Self::KIND, self.0)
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
    /// Takes in something made in code, and gives its handle.
    pub fn add<A: Asset>(&mut self, asset: A) -> A::Handle {
        let stored = self.store(asset.content().0);
        typed(self.insert(stored))
    }

    /// Gives back an asset's memory. What is built in stays.
    pub fn free(&mut self, handle: impl Handle) {
        self.remove(handle.untyped());
    }

    /// Puts something else behind a handle.
    pub(super) fn put(&mut self, any: AnyHandle, asset: impl Asset) {
        let stored = self.store(asset.content().0);
        self.replace(any, stored);
    }

    /// Whether a handle has not been freed.
    pub(super) fn holds(&self, AnyHandle(kind, id): AnyHandle) -> bool {
        match kind {
            Kind::Texture => self.assets.textures.get(id).is_some(),
            Kind::Font => self.assets.fonts.get(id).is_some(),
            Kind::Mesh => self.assets.meshes.get(id).is_some(),
            Kind::Effect => self.assets.effects.get(id).is_some(),
            Kind::Sound => self.audio.samples(Sound(id)).is_some(),
        }
    }

    /// Reads and decodes a file, with those that it refers to. `watcher` is told of each of them.
    pub(super) fn decode(
        &self,
        kind: Kind,
        source: &Source,
        watcher: &mut Watcher,
    ) -> Result<Content> {
        let folder = &self.config.folder;
        let name = folder.describe(source);
        let mut read = |source: &Source, limit| watcher.read(folder, source, limit);
        let mut decode = || -> Result<Content> {
            Ok(match kind {
                Kind::Texture => {
                    let bytes = read(source, IMAGE_BYTES)?;
                    let mut picture = |name: &str| {
                        let source = source.sibling(name);
                        let image = Image::decode(&read(&source, IMAGE_BYTES)?);
                        image.map_err(|error| error.in_file(folder.describe(&source)))
                    };
                    Content::Pixels(Pixels::Image(read_picture(&name, &bytes, &mut picture)?))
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
                    let mut sibling =
                        |name: &str| Ok(read(&source.sibling(name), MODEL_BYTES)?.into_owned());
                    Content::Model(read_model(&name, &bytes, &mut sibling)?)
                }
                Kind::Sound => Content::Samples(Samples::load(&read(source, SOUND_BYTES)?, &name)?),
            })
        };
        decode().map_err(|error| error.in_file(&name))
    }

    pub(super) fn store(&mut self, content: Content) -> Stored {
        let stamp = self.assets.versioned(());
        match content {
            Content::Pixels(pixels) => Stored::Pixels(stamp.with(pixels)),
            Content::Typeface(typeface) => Stored::Typeface(typeface),
            Content::Model(model) => Stored::Model(stamp.with(model.into())),
            Content::Shader(shader) => Stored::Shader(stamp.with(*shader)),
            Content::Samples(samples) => Stored::Samples(samples),
        }
    }

    pub(super) fn insert(&mut self, stored: Stored) -> AnyHandle {
        let assets = &mut self.assets;
        assets.touch();
        let any = match stored {
            Stored::Pixels(pixels) => AnyHandle(Kind::Texture, assets.textures.insert(pixels)),
            Stored::Typeface(typeface) => AnyHandle(Kind::Font, assets.fonts.insert(*typeface)),
            Stored::Model(model) => AnyHandle(Kind::Mesh, assets.meshes.insert(model)),
            Stored::Shader(shader) => AnyHandle(Kind::Effect, assets.effects.insert(shader)),
            Stored::Samples(samples) => AnyHandle(Kind::Sound, self.audio.add(samples).0),
        };
        self.assets_added.add(&(any.0 as u8, any.1.index));
        any
    }

    pub(super) fn replace(&mut self, AnyHandle(_, id): AnyHandle, stored: Stored) -> Option<()> {
        let assets = &mut self.assets;
        let revision = assets.touch();
        match stored {
            Stored::Pixels(pixels) => *assets.textures.get_mut(id)? = pixels,
            Stored::Model(model) => *assets.meshes.get_mut(id)? = model,
            Stored::Samples(samples) => self.audio.replace(Sound(id), samples),
            Stored::Typeface(mut typeface) => {
                let slot = assets.fonts.get_mut(id)?;
                typeface.fallback = slot.fallback;
                *slot = *typeface;
                assets.font_revision = revision;
            }
            Stored::Shader(mut shader) => {
                let slot = assets.effects.get_mut(id)?;
                Arc::make_mut(&mut shader).value.inherit(&slot.value);
                *slot = shader;
            }
        }
        Some(())
    }

    pub(super) fn remove(&mut self, any @ AnyHandle(kind, id): AnyHandle) {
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
