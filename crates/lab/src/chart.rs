//! Bar charts as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(crate) struct Bar {
    /// Its colour's place in the legend.
    pub(crate) series: usize,
    /// Its length, up to 1.
    pub(crate) share: f64,
    pub(crate) label: String,
}

/// One small chart.
pub(crate) struct Panel {
    pub(crate) title: String,
    pub(crate) bars: Vec<Bar>,
}

/// Panels that start on a line of their own.
pub(crate) struct Section {
    pub(crate) title: Option<String>,
    pub(crate) panels: Vec<Panel>,
}

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub const COLOURS: [RGBColor; 7] = [
    RGBColor(86, 180, 233),
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(240, 228, 66),
];

const COLUMNS: usize = 3;
const PANEL_WIDTH: i32 = 380;
const MARGIN: i32 = 16;
const LINE: i32 = 20;
/// The longest bar leaves room for its label.
const BAR_LENGTH: f64 = 150.0;

/// A part of a picture.
pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// The outcome of drawing.
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// What `draw` puts on a white page of this width and height.
pub fn svg(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut text = String::new();
    {
        let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
        let drawn = page.fill(&WHITE).and_then(|()| draw(&page)).and_then(|()| page.present());
        drawn.expect("drawing into a string does no input or output");
    }
    text
}

/// Grids of panels under a title and a legend.
pub(crate) fn bar_panels(title: &str, series: &[String], sections: &[Section]) -> String {
    let swatch =
        |(series, name): (usize, &String)| Bar { series, share: 0.13, label: name.clone() };
    let legend =
        [Panel { title: title.to_owned(), bars: series.iter().enumerate().map(swatch).collect() }];
    let heading = |title: &String| [Panel { title: title.clone(), bars: Vec::new() }];
    let headings: Vec<_> =
        sections.iter().map(|section| section.title.as_ref().map(heading)).collect();
    let mut rows: Vec<&[Panel]> = vec![&legend];
    for (section, heading) in sections.iter().zip(&headings) {
        rows.extend(
            heading.iter().map(|heading| &heading[..]).chain(section.panels.chunks(COLUMNS)),
        );
    }
    let height_of = |row: &[Panel]| {
        LINE * (2 + row.iter().map(|panel| panel.bars.len()).max().unwrap_or(0) as i32)
    };
    let width = 2 * MARGIN + COLUMNS as i32 * PANEL_WIDTH;
    let height = MARGIN + rows.iter().map(|row| height_of(row)).sum::<i32>();

    svg((width.cast_unsigned(), height.cast_unsigned()), |page| {
        let mut top = MARGIN;
        for row in &rows {
            for (column, panel) in (0..).zip(*row) {
                draw_panel(page, panel, (MARGIN + column * PANEL_WIDTH, top))?;
            }
            top += height_of(row);
        }
        Ok(())
    })
}

/// A title, and under it a line for each bar.
fn draw_panel(area: &Area<'_>, panel: &Panel, (left, top): (i32, i32)) -> Drawn {
    let style = |weight| {
        TextStyle::from(("sans-serif", 16).into_font().style(weight))
            .pos(Pos::new(HPos::Left, VPos::Center))
    };
    area.draw_text(&panel.title, &style(FontStyle::Bold), (left, top + LINE / 2))?;
    for (line, bar) in (1..).zip(&panel.bars) {
        let (top, right) = (top + line * LINE, left + (bar.share * BAR_LENGTH).ceil() as i32);
        let colour = COLOURS[bar.series % COLOURS.len()];
        area.draw(&Rectangle::new([(left, top + 2), (right, top + LINE - 2)], colour.filled()))?;
        area.draw_text(&bar.label, &style(FontStyle::Normal), (right + 6, top + LINE / 2))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let series = ["<script>&".to_owned()];
        let panels = vec![Panel { title: "</svg>".into(), bars: Vec::new() }];
        let svg = bar_panels("a<b", &series, &[Section { title: None, panels }]);
        assert!(svg.contains("&lt;script&gt;&amp;") && svg.contains("a&lt;b"));
        assert_eq!(svg.matches("</svg>").count(), 1);
    }
}
