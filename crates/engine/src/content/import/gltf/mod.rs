//! Turns a glTF scene into one model: its meshes joined, and its nodes kept as bones.
//!
//! A glTF *scene* is a tree of *nodes*. A node may show a *mesh*, which is a list of *primitives*:
//! triangles with one material each. The gltf crate parses the JSON, and the rest is done here.
//!
//! Only a fault in the scene's shape is an error. Whatever else cannot be used is left out, and one
//! warning names it all. Start at [`import`].

mod accessors;
mod animations;
mod file;
mod materials;
mod nodes;
mod primitives;

use glam::{Affine3A, Mat4, Vec3A};
use gltf::accessor::Dimensions;
use gltf::json::Value;
use gltf::mesh::Mode;
use gltf::{Node, Skin};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::assembly::{Assembly, MESHES};
use crate::base::error::{Error, Result, warn};
use crate::content::rig::{Joint, Morph, Rig, VertexExtra};
use crate::content::{Model, Vertex, check_limit};
use file::{EXTENSIONS, File, QUANTIZATION, damaged};
use materials::Materials;

/// The most joints, counting one for each rigid node with a mesh. A vertex names them in 16 bits.
const JOINTS: usize = 1 << 16;
/// The most morph weights, over all nodes.
const WEIGHTS: usize = 1 << 16;
/// The most things that a warning names.
const NAMED: usize = 20;

/// All that is gathered while a file is read.
struct Importer<'f, 'a> {
    file: &'f File,
    model: Assembly<'a>,
    /// Whether clips, skins or morph targets are read. If so, vertices are gathered in the
    /// space of their meshes. If not, they go straight to their places in the scene.
    moves: bool,
    /// Whether positions and normals may be integers.
    quantized: bool,
    rig: Rig,
    /// Each bone's place at rest, and then each joint's matrix.
    rest_bones: Vec<Affine3A>,
    rest_joints: Vec<Affine3A>,
    /// Places in the rig's joints, by skin, and in its weights, by node.
    skins: BTreeMap<usize, Range<usize>>,
    weights: BTreeMap<usize, Range<usize>>,
    extras: Vec<VertexExtra>,
    materials: Materials,
    /// What the file uses and we do not.
    left_out: BTreeSet<String>,
}

/// A mesh at one of the nodes that show it.
struct Placement {
    /// The joints of its skin, if it has one.
    skin: Option<Range<usize>>,
    /// The joint that follows the node itself, once a primitive has needed it.
    own_joint: Option<usize>,
    node: usize,
    world: Mat4,
    weights: Range<usize>,
}

pub(super) fn read(bytes: &[u8], mut model: Assembly) -> Result<Model> {
    let file = File::open(bytes, &mut model)?;
    let root = file.document.as_json();
    let has_targets = |it: &gltf::json::mesh::Primitive| it.targets.is_some();
    let moves = !file.animations.is_empty()
        || !root.skins.is_empty()
        || root.meshes.iter().flat_map(|mesh| &mesh.primitives).any(has_targets);
    match import(&file, model.attempt(), moves, BTreeSet::new()) {
        // The fault may lie in a skin or a morph target, without which the model can still be shown.
        Err(error) if moves => {
            file.numbers_read.set(0);
            let left_out = format!("its skins, morph targets and animations ({error})");
            import(&file, model, false, BTreeSet::from([left_out]))
        }
        result => result,
    }
}

fn import(
    file: &File,
    model: Assembly,
    moves: bool,
    mut left_out: BTreeSet<String>,
) -> Result<Model> {
    let root = file.document.as_json();
    let (rig, shown) = nodes::read(file, &mut left_out)?;
    let mut rest_bones = Vec::new();
    rig.place_bones(&rig.rest, &mut rest_bones);
    let unknown = root.extensions_used.iter().filter(|name| !EXTENSIONS.contains(&name.as_str()));
    left_out.extend(unknown.map(|name| format!("{name:.60}")));
    let mut importer = Importer {
        file,
        model,
        moves,
        quantized: root.extensions_used.iter().any(|name| name == QUANTIZATION),
        rig,
        rest_bones,
        rest_joints: Vec::new(),
        skins: BTreeMap::new(),
        weights: BTreeMap::new(),
        extras: Vec::new(),
        materials: Materials::default(),
        left_out,
    };
    if root.scenes.len() > 1 {
        importer.leave_out("its other scenes");
    }

    importer.note_unused_attributes();
    importer.read_color_maps(shown.iter().filter_map(|(node, _)| node.mesh()))?;

    let mut meshes = 0;
    for (node, world) in shown {
        if node.camera().is_some() {
            importer.leave_out("cameras");
        }
        let Some(mesh) = node.mesh() else { continue };
        meshes += mesh.primitives().len();
        check_limit(meshes, MESHES, "meshes")?;
        importer.add_mesh(&node, &mesh, world)?;
    }
    if moves {
        let Importer { rig, weights, left_out, .. } = &mut importer;
        rig.clips = animations::read(file, &rig.rest, weights, left_out);
    }
    importer.finish()
}

impl Importer<'_, '_> {
    fn leave_out(&mut self, what: impl Into<String>) {
        self.left_out.insert(what.into());
    }

    /// Adds a mesh where a node shows it.
    fn add_mesh(&mut self, node: &Node, mesh: &gltf::Mesh, world: Mat4) -> Result<()> {
        let index = node.index();
        let mut placement =
            Placement { skin: None, own_joint: None, node: index, world, weights: 0..0 };
        if self.moves {
            if let Some(skin) = node.skin() {
                placement.skin = Some(self.skin(&skin)?);
            }
            placement.weights = self.morphs(node, mesh)?;
        }
        for primitive in mesh.primitives() {
            match primitive.mode() {
                Mode::Points => self.leave_out("points"),
                Mode::Lines | Mode::LineLoop | Mode::LineStrip => self.leave_out("lines"),
                _ if !world.is_finite() => {
                    return Err(damaged(format!(
                        "node {index}, or one above it, holds a number that is not finite"
                    )));
                }
                _ => self.primitive(&primitive, &mut placement)?,
            }
        }
        Ok(())
    }

    /// Warns of the vertex attributes that are not used. The document has no place for them, so they
    /// are looked for in the JSON.
    fn note_unused_attributes(&mut self) {
        fn list(value: &Value) -> impl Iterator<Item = &Value> {
            value.as_array().into_iter().flatten()
        }
        fn names(value: &Value) -> impl Iterator<Item = &str> {
            value.as_object().into_iter().flat_map(|object| object.keys()).map(String::as_str)
        }
        let file = self.file;
        for primitive in list(&file.json["meshes"]).flat_map(|mesh| list(&mesh["primitives"])) {
            for name in names(&primitive["attributes"]) {
                if name.starts_with('_') || (name.starts_with("COLOR_") && name != "COLOR_0") {
                    self.leave_out(format!("the attribute {name:.60}"));
                }
            }
            for name in list(&primitive["targets"]).flat_map(names) {
                // A tangent is kept at right angles to the morphed normal.
                if !["POSITION", "NORMAL", "TANGENT"].contains(&name) {
                    self.leave_out(format!("the morphing of {name:.60}"));
                }
            }
        }
    }

    fn add_joint(&mut self, bone: usize, inverse_bind: Affine3A) -> Result<usize> {
        self.rig.joints.push(Joint { bone, inverse_bind, sphere: None });
        self.rest_joints.push(self.rest_bones[bone] * inverse_bind);
        if self.moves {
            check_limit(self.rig.joints.len(), JOINTS, "joints and nodes with meshes")?;
        }
        Ok(self.rig.joints.len() - 1)
    }

    /// The joint for vertices that simply follow their node.
    fn own_joint(&mut self, placement: &mut Placement) -> Result<usize> {
        if let Some(joint) = placement.own_joint {
            return Ok(joint);
        }
        // If nothing moves, the vertices are already where the bone puts them, so the joint must first
        // undo that.
        let undo = self.rest_bones[placement.node].inverse();
        let inverse_bind = if !self.moves && undo.is_finite() { undo } else { Affine3A::IDENTITY };
        let joint = self.add_joint(placement.node, inverse_bind)?;
        placement.own_joint = Some(joint);
        Ok(joint)
    }

    /// Adds a skin's joints, unless it has been read before, and gives their places in the rig.
    fn skin(&mut self, skin: &Skin) -> Result<Range<usize>> {
        if let Some(joints) = self.skins.get(&skin.index()) {
            return Ok(joints.clone());
        }
        let joints = &self.file.document.as_json().skins[skin.index()].joints;
        let numbers = match skin.inverse_bind_matrices() {
            Some(it) => self.file.numbers(&it, &[Dimensions::Mat4], accessors::FLOAT, false)?,
            None => Mat4::IDENTITY.to_cols_array().repeat(joints.len()),
        };
        if numbers.len() < joints.len() * 16 {
            return Err(damaged(format!("skin {} has fewer matrices than joints", skin.index())));
        }
        let first = self.rig.joints.len();
        for (joint, matrix) in joints.iter().zip(numbers.as_chunks().0) {
            self.add_joint(joint.value(), Affine3A::from_mat4(Mat4::from_cols_array(matrix)))?;
        }
        self.skins.insert(skin.index(), first..self.rig.joints.len());
        Ok(first..self.rig.joints.len())
    }

    /// Gives a node weights of its own for its mesh's morph targets.
    fn morphs(&mut self, node: &Node, mesh: &gltf::Mesh) -> Result<Range<usize>> {
        let count = mesh.primitives().map(|it| it.morph_targets().len()).max().unwrap_or(0);
        let first = self.rig.morphs.len();
        check_limit(first + count, WEIGHTS, "morph targets")?;
        let defaults = node.weights().or(mesh.weights()).unwrap_or_default();
        // The specification gives targets no names, but this is where exporters put them.
        let names = &self.file.json["meshes"][mesh.index()]["extras"]["targetNames"];
        for index in 0..count {
            let weight = defaults.get(index).copied().unwrap_or(0.0);
            if !weight.is_finite() {
                return Err(damaged(format!("a weight of node {} is not finite", node.index())));
            }
            let name = format!("{:.200}", names[index].as_str().unwrap_or_default());
            self.rig.morphs.push(Morph { name, reach: 0.0 });
            Arc::make_mut(&mut self.rig.rest).weights.push(weight);
        }
        if count > 0 {
            self.weights.insert(node.index(), first..first + count);
        }
        Ok(first..first + count)
    }

    fn finish(mut self) -> Result<Model> {
        if self.rig.joints.len() > JOINTS {
            self.leave_out(format!("its nodes as bones, since over {JOINTS} have meshes"));
        }
        let Self { model, moves, mut rig, mut extras, left_out, .. } = self;
        let name = model.name;
        let (mut model, copies) = model.finish()?;
        // A vertex that was copied for a sharp edge needs its joints and the rest copied too.
        for original in copies {
            extras.push(extras[original]);
        }
        model.extras = extras;
        if rig.joints.len() <= JOINTS {
            bound_joints(&mut rig.joints, &model.vertices, &model.extras);
            if moves {
                // The rig keeps the bind pose, and the model shows the rest pose.
                rig.bound = Some((model.vertices.clone(), model.extras.clone()));
                rig.deform(&rig.rest, &mut model.vertices, &mut model.extras);
                if model.vertices.iter().any(|vertex| !vertex.position.is_finite()) {
                    return Err(damaged("its nodes put a vertex at a place that is not finite"));
                }
            }
            model.rig = Some(Arc::new(rig));
        }

        if !left_out.is_empty() {
            let named: Vec<_> = left_out.iter().take(NAMED).map(String::as_str).collect();
            let more = if left_out.len() > NAMED { "; and more" } else { "" };
            let warning = format!("the model is shown without {}{more}", named.join("; "));
            warn(Error::new(&warning).in_file(name));
            model.warning = Some(warning);
        }
        Ok(model)
    }
}

/// Gives each joint a sphere around the vertices that follow it, for culling.
fn bound_joints(joints: &mut [Joint], vertices: &[Vertex], extras: &[VertexExtra]) {
    let mut boxes = vec![None; joints.len()];
    for (vertex, extra) in vertices.iter().zip(extras) {
        let at = Vec3A::from(vertex.position);
        for (joint, _) in extra.joints.into_iter().zip(extra.weights).filter(|it| it.1 > 0) {
            let (min, max) = boxes[usize::from(joint)].get_or_insert((at, at));
            *min = at.min(*min);
            *max = at.max(*max);
        }
    }
    for (joint, bounds) in joints.iter_mut().zip(boxes) {
        joint.sphere = bounds.map(|(min, max)| (min.midpoint(max), min.distance(max) / 2.0));
    }
}
