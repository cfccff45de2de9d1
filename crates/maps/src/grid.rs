//! Where the cells are, in each of Tiled's orientations.

use engine::Rect;
use engine::glam::{Affine2, IVec2, Mat2, Vec2, Vec2Swizzles, ivec2, vec2};

/// No cell that is found from a point lies farther out, so that sums of cells cannot overflow.
const FARTHEST: i32 = 1 << 28;

/// How cells are arranged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    Orthogonal,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds in rows or columns that interlock.
    Staggered(Stagger),
    /// Hexagons, and the length of the two sides that lie along an axis.
    Hexagonal(Stagger, f32),
    /// Parallelograms. Each row is moved right by x pixels, and each column down by y.
    Oblique(Vec2),
}

/// Which rows or columns are moved by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stagger {
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
}

impl Stagger {
    pub(crate) fn by_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    /// Whether the row or column with this number is moved.
    pub(crate) fn moves(self, line: i32) -> bool {
        (line & 1 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }
}

/// The size and the arrangement of cells. It converts between cells and pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Grid {
    /// How the cells are arranged.
    pub orientation: Orientation,
    /// The size of the box around one cell.
    pub cell_size: Vec2,
    /// How far all cells are moved. It keeps an isometric map's left corner at 0.
    pub origin: Vec2,
}

/// Staggered diamonds or hexagons, with x and y swapped if need be so that it is rows that are moved.
struct StaggeredRows {
    stagger: Stagger,
    size: Vec2,
    /// The height of the pointed part at the top of a cell.
    tip: f32,
    /// From one row to the next.
    pitch: f32,
}

impl StaggeredRows {
    fn swap<V: Vec2Swizzles>(&self, vector: V) -> V {
        if self.stagger.by_columns() { vector.yx() } else { vector }
    }
}

impl Grid {
    /// A grid whose first cell is at the origin.
    pub fn new(orientation: Orientation, cell_size: Vec2) -> Self {
        Self { orientation, cell_size, origin: Vec2::ZERO }
    }

    /// The middle of a cell.
    pub fn center(&self, cell: IVec2) -> Vec2 {
        let Some(rows) = self.staggered_rows() else {
            return self.lattice().transform_point2(cell.as_vec2() + 0.5);
        };
        let cell = rows.swap(cell);
        let shift = if rows.stagger.moves(cell.y) { 0.5 } else { 0.0 };
        let corner = vec2((cell.x as f32 + shift) * rows.size.x, cell.y as f32 * rows.pitch);
        self.origin + rows.swap(corner + rows.size / 2.0)
    }

    /// The cell that a point is in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let Some(rows) = self.staggered_rows() else {
            let cell = match self.orientation {
                // Dividing is exact at a cell's edge, and multiplying by an inverse is not.
                Orientation::Orthogonal => (point - self.origin) / self.cell_size,
                _ => self.lattice().inverse().transform_point2(point),
            };
            return floor(cell);
        };
        let point = rows.swap(point - self.origin);
        let row = floor(point / rows.pitch).y;
        let column = |row| point.x / rows.size.x - if rows.stagger.moves(row) { 0.5 } else { 0.0 };
        // Beside the tip of a cell lie the bottoms of the row before.
        let from_middle = (column(row).rem_euclid(1.0) - 0.5).abs() * 2.0;
        let row = row - i32::from(point.y - row as f32 * rows.pitch < rows.tip * from_middle);
        rows.swap(ivec2(floor(Vec2::splat(column(row))).x, row))
    }

    /// A cell's corners, clockwise.
    pub fn corners(&self, cell: IVec2) -> Vec<Vec2> {
        let Some(rows) = self.staggered_rows() else {
            let corner = |step| self.lattice().transform_point2(cell.as_vec2() + step);
            return [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner).into();
        };
        let half = rows.size / 2.0;
        let shoulder = rows.tip - half.y;
        // The lower tip is where the next row's shoulders are.
        let hip = rows.pitch - half.y;
        let outline = [
            vec2(0.0, -half.y),
            vec2(half.x, shoulder),
            vec2(half.x, hip),
            vec2(0.0, hip + rows.tip),
            vec2(-half.x, hip),
            vec2(-half.x, shoulder),
        ];
        let mut corners: Vec<_> = outline.map(|at| self.center(cell) + rows.swap(at)).into();
        corners.dedup();
        if rows.stagger.by_columns() {
            corners.reverse();
        }
        corners
    }

    /// Where the bottom left corner of a cell's tile goes. A larger tile reaches up and to the right.
    pub(crate) fn foot(&self, cell: IVec2) -> Vec2 {
        let size = match (self.orientation, self.staggered_rows()) {
            (Orientation::Orthogonal | Orientation::Oblique(_), _) => {
                return self.lattice().transform_point2(cell.as_vec2() + Vec2::Y);
            }
            (_, Some(rows)) => rows.swap(rows.size),
            (_, None) => self.cell_size,
        };
        self.center(cell) + size * vec2(-0.5, 0.5)
    }

    /// The corners of a range of cells that covers `area`.
    pub(crate) fn cover(&self, area: Rect) -> [IVec2; 2] {
        let cells = corners(area).map(|corner| self.cell_at(corner));
        let spare = i32::from(self.orientation != Orientation::Orthogonal);
        let min = cells.into_iter().fold(IVec2::MAX, IVec2::min);
        let max = cells.into_iter().fold(IVec2::MIN, IVec2::max);
        [min - spare, max + spare]
    }

    /// The box around `size` cells from `first` on, as Tiled measures it.
    pub(crate) fn bounds(&self, first: IVec2, size: IVec2) -> Rect {
        let Some(rows) = self.staggered_rows() else {
            let cells = corners(Rect::at(first.as_vec2(), size.as_vec2()));
            return bounds_of(cells.map(|corner| self.lattice().transform_point2(corner)));
        };
        let [first, size] = [first, size].map(|cells| rows.swap(cells).as_vec2());
        let pitch = vec2(rows.size.x, rows.pitch);
        let ragged = vec2(if size.y > 1.0 { rows.size.x / 2.0 } else { 0.0 }, rows.tip);
        Rect::at(self.origin + rows.swap(first * pitch), rows.swap(size * pitch + ragged))
    }

    /// From the coordinates in which Tiled stores objects to pixels.
    pub(crate) fn projection(&self) -> Affine2 {
        let unit = match self.orientation {
            Orientation::Isometric => Vec2::splat(self.cell_size.y),
            Orientation::Oblique(_) => self.cell_size,
            _ => return Affine2::IDENTITY,
        };
        let Affine2 { matrix2, translation } = self.lattice();
        let axes = Mat2::from_cols(matrix2.x_axis / unit.x, matrix2.y_axis / unit.y);
        Affine2::from_mat2_translation(axes, translation)
    }

    /// From cells to pixels, for the orientations that have no stagger.
    fn lattice(&self) -> Affine2 {
        let Vec2 { x: width, y: height } = self.cell_size;
        let [x_axis, y_axis] = match self.orientation {
            Orientation::Isometric => [vec2(width, height) / 2.0, vec2(-width, height) / 2.0],
            Orientation::Oblique(skew) => [vec2(width, skew.y), vec2(skew.x, height)],
            _ => [vec2(width, 0.0), vec2(0.0, height)],
        };
        Affine2::from_cols(x_axis, y_axis, self.origin)
    }

    fn staggered_rows(&self) -> Option<StaggeredRows> {
        let (stagger, side) = match self.orientation {
            Orientation::Staggered(stagger) => (stagger, 0.0),
            Orientation::Hexagonal(stagger, side) => (stagger, side),
            _ => return None,
        };
        // Tiled keeps to whole pixels by rounding the size down to even numbers.
        let size = ((self.cell_size / 2.0).floor() * 2.0).max(Vec2::splat(2.0));
        let size = if stagger.by_columns() { size.yx() } else { size };
        let tip = ((size.y - side) / 2.0).trunc();
        Some(StaggeredRows { stagger, size, tip, pitch: tip + side })
    }
}

fn floor(cell: Vec2) -> IVec2 {
    cell.floor().as_ivec2().clamp(IVec2::splat(-FARTHEST), IVec2::splat(FARTHEST))
}

/// Clockwise from the top left.
pub(crate) fn corners(rect: Rect) -> [Vec2; 4] {
    [rect.min, vec2(rect.max.x, rect.min.y), rect.max, vec2(rect.min.x, rect.max.y)]
}

/// The box around some points.
pub(crate) fn bounds_of(points: impl IntoIterator<Item = Vec2>) -> Rect {
    let grow = |rect: Rect, point| Rect { min: rect.min.min(point), max: rect.max.max(point) };
    points.into_iter().fold(Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY }, grow)
}
