//! The widgets of one slot.

use super::{Painter, Widget};
use crate::{
    inventory::{Inventories, ItemKind, StackField},
    screen::Screen,
};
use fyrox::{
    core::color::{Color, Hsv},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        image::ImageMessage,
        progress_bar::{ProgressBarBuilder, ProgressBarMessage},
        text::TextMessage,
        widget::{WidgetBuilder, WidgetMessage},
        Thickness, VerticalAlignment,
    },
    resource::texture::TextureResource,
};

/// The opacity of a stack that is being carried, and of the picture in an empty slot.
const DIM: f32 = 0.35;

/// What a slot shows.
#[derive(Debug, Clone, Default)]
pub(in crate::inventory) struct Face {
    pub item: Option<ItemKind>,
    pub count: Option<u64>,
    /// Shown while there is no item.
    pub picture: Option<TextureResource>,
    pub is_held: bool,
    pub is_hovered: bool,
    pub is_dim: bool,
}

#[derive(Debug, Clone)]
pub(in crate::inventory) struct Cell {
    pub root: Widget,
    pub count: Widget,
    hover: Widget,
    icon: Widget,
    held: Widget,
    /// The template's, or made when it is first needed, with the part that is coloured.
    bar: Widget,
    bar_fill: Widget,
    shown: Option<Face>,
}

impl Cell {
    /// A copy of `slot-template` below `parent`.
    pub fn new(name: &str, parent: Widget, painter: &mut Painter) -> Self {
        let root = painter.copy(painter.screen.widget("slot-template"), name, parent);
        painter.screen.send_to(root, WidgetMessage::Visibility(true));
        let [hover, icon, count, held, bar] =
            ["hover", "icon", "count", "held", "bar"].map(|part| painter.part(root, part));
        Self { root, count, hover, icon, held, bar, bar_fill: Widget::NONE, shown: None }
    }

    /// Redraws the parts that differ from what is shown.
    pub fn show(&mut self, face: Face, painter: &mut Painter) {
        let screen = painter.screen;
        let old = self.shown.take();
        let differs = |same: &dyn Fn(&Face) -> bool| !old.as_ref().is_some_and(same);
        if differs(&|old| old.shows_same_item(&face)) {
            let icon = match &face.item {
                Some(item) => painter.inventories.icon(item.id().as_str()),
                None => face.picture.clone(),
            };
            show_icon(screen, self.icon, icon);
            let share = face.item.as_ref().and_then(|item| bar_share(item, painter.inventories));
            self.show_bar(share, painter);
        }
        if differs(&|old| old.count == face.count) {
            let count = face.count.map(|count| count.to_string()).unwrap_or_default();
            screen.send_to(self.count, TextMessage::Text(count));
        }
        if differs(&|old| old.is_held == face.is_held) {
            screen.send_to(self.held, WidgetMessage::Visibility(face.is_held));
        }
        if differs(&|old| old.is_hovered == face.is_hovered) {
            screen.send_to(self.hover, WidgetMessage::Visibility(face.is_hovered));
        }
        if old.as_ref().and_then(Face::opacity) != face.opacity() {
            for part in [self.icon, self.count, self.bar] {
                screen.send_to(part, WidgetMessage::Opacity(face.opacity()));
            }
        }
        self.shown = Some(face);
    }

    fn show_bar(&mut self, share: Option<f32>, painter: &mut Painter) {
        if share.is_some() && self.bar.is_none() {
            self.make_bar(painter);
        }
        painter.screen.send_to(self.bar, WidgetMessage::Visibility(share.is_some()));
        if let Some(share) = share {
            let red_to_green = Color::from(Hsv::new(share * 120.0, 75.0, 90.0));
            painter.screen.send_to(self.bar, ProgressBarMessage::Progress(share));
            painter.screen.send_to(
                self.bar_fill,
                WidgetMessage::Background(Brush::Solid(red_to_green).into()),
            );
        }
    }

    fn make_bar(&mut self, painter: &mut Painter) {
        let ctx = &mut painter.ui.build_ctx();
        let [fill, track] = [(); 2].map(|()| {
            let black = WidgetBuilder::new().with_background(Brush::Solid(Color::BLACK).into());
            BorderBuilder::new(black)
                .with_stroke_thickness(Thickness::zero().into())
                .build(ctx)
                .to_base()
        });
        let at_the_foot = WidgetBuilder::new()
            .with_name("bar")
            .with_height(4.0)
            .with_margin(Thickness::uniform(2.0))
            .with_vertical_alignment(VerticalAlignment::Bottom);
        self.bar = ProgressBarBuilder::new(at_the_foot)
            .with_body(track)
            .with_indicator(fill)
            .build(ctx)
            .to_base();
        self.bar_fill = fill;
        painter.link(self.bar, self.root);
    }
}

impl Face {
    fn shows_same_item(&self, other: &Self) -> bool {
        match (&self.item, &other.item) {
            (Some(one), Some(another)) => one.stacks_with(another),
            (None, None) => self.picture == other.picture,
            _ => false,
        }
    }

    fn opacity(&self) -> Option<f32> {
        (self.is_dim || (self.item.is_none() && self.picture.is_some())).then_some(DIM)
    }
}

/// How full the bar of a stack is, from 0 to 1, if its item has one.
fn bar_share(item: &ItemKind, inventories: &Inventories) -> Option<f32> {
    let share_of = |field: &StackField| {
        let share = (item.data().get::<f32>(&field.name)? / field.bar_end).clamp(0.0, 1.0);
        Some(if field.bar_drains { 1.0 - share } else { share })
    };
    inventories.describe(item.id().as_str(), |file| {
        file.stack_fields.iter().filter(|field| field.bar_end > 0.0).find_map(share_of)
    })?
}

/// An image with no texture is drawn as a white square, so it is hidden instead.
pub(in crate::inventory) fn show_icon(
    screen: &Screen,
    image: Widget,
    icon: Option<TextureResource>,
) {
    screen.send_to(image, WidgetMessage::Visibility(icon.is_some()));
    screen.send_to(image, ImageMessage::Texture(icon));
}
