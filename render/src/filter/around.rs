//! Builds the nodes that read an image between its pixels.

use texloom_lang::graph::{Graph, Id, Kind, Ty};
use texloom_lang::{Edge, term};

/// The one, two or four pixels round a point along one axis, and how far the point is across the middle gap.
pub struct Around {
    pub pixels: Vec<Id>,
    share: Id,
}

impl Around {
    /// `place` is whole at the centre of each of `count` pixels.
    pub fn new(graph: &mut Graph, place: Id, count: Id, edge: Edge, taps: usize) -> Around {
        let low = if taps == 1 { term!(graph; Floor (Add place 0.5)) } else { term!(graph; Floor place) };
        let pixel = |tap: usize| {
            // The middle of a pixel is safe from the rounding of a division, and a texel drops the half.
            let offset = graph.float(tap as f32 - ((taps - 1) / 2) as f32 + 0.5);
            let middle = term!(graph; Add low offset);
            match edge {
                Edge::Repeat => term!(graph; Mod middle count),
                Edge::Clamp => term!(graph; Min (Max middle 0.5) (Sub count 0.5)),
                Edge::Mirror => term!(graph; Sub count (Abs (Sub (Mod middle (Add count count)) count))),
            }
        };
        Around { pixels: (0..taps).map(pixel).collect(), share: term!(graph; Sub place low) }
    }

    /// Counts the first `slack` of the gap as the pixel itself.
    pub fn with_slack(self, graph: &mut Graph, slack: Id) -> Around {
        let share = self.share;
        Around { share: term!(graph; Div (Max (Sub share slack) 0.0) (Sub 1.0 slack)), ..self }
    }

    fn blend(&self, graph: &mut Graph, values: &[Id]) -> Id {
        let t = self.share;
        match *values {
            [a, b] => term!(graph; Mix a b t),
            // The Catmull-Rom spline is the straight line plus a bulge. It is kept between the ends, so it cannot ring.
            [before, a, b, after] => {
                let bend = term!(graph; Mix (Sub (Add a a) (Add before b)) (Sub (Add b b) (Add a after)) t);
                let curve = term!(graph; Add (Mix a b t) (Mul bend (Mul (Mul t 0.5) (Sub 1.0 t))));
                term!(graph; Min (Max curve (Min a b)) (Max a b))
            }
            _ => values[0],
        }
    }
}

/// The value of an image among these columns and rows.
pub fn read(graph: &mut Graph, image: Id, [columns, rows]: &[Around; 2]) -> Id {
    let mut along = |row: Id| {
        let texel = |&column: &Id| graph.node(Kind::Texel, Ty::Float, &[image, column, row]);
        let values: Vec<Id> = columns.pixels.iter().map(texel).collect();
        columns.blend(graph, &values)
    };
    let values: Vec<Id> = rows.pixels.iter().map(|&row| along(row)).collect();
    rows.blend(graph, &values)
}
