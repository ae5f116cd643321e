//! Steps that use the pointer and the keyboard, and the proof that one of them undoes.

use crate::driver::*;
use fyrox::{
    core::algebra::Vector2,
    gui::{
        button::ButtonMessage,
        message::{ButtonState, KeyCode, MouseButton, OsEvent},
        text_box::TextBox,
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use fyrox_stagehand_editor::place_in_diagram;
use fyroxed_base::{asset::item::AssetItemBuilder, Editor, Message};
use std::{cell::RefCell, rc::Rc};

/// Finds a point of the screen, once its step has come.
pub trait Place: Fn(&Editor) -> Vector2<f32> + 'static {}

impl<F: Fn(&Editor) -> Vector2<f32> + 'static> Place for F {}

/// The title of a shape, or the label of an arrow.
pub fn title(canvas: &'static str, text: &'static str) -> impl Place {
    move |editor: &Editor| places(canvas, text, editor)[0]
}

/// The dot of a shape, from which an arrow is drawn.
pub fn knob(canvas: &'static str, text: &'static str) -> impl Place {
    move |editor: &Editor| places(canvas, text, editor)[1] - Vector2::x()
}

fn places(canvas: &str, text: &str, editor: &Editor) -> [Vector2<f32>; 2] {
    let found = place_in_diagram(canvas, text, editor.engine.user_interfaces.first());
    found.unwrap_or_else(|| panic!("{canvas} does not show {text}"))
}

fn send(editor: &mut Editor, event: OsEvent) {
    editor.engine.user_interfaces.first_mut().process_os_event(&event);
}

impl Driver {
    fn point_at(&mut self, place: impl Place) -> &mut Self {
        self.then(move |editor| send(editor, OsEvent::CursorMoved { position: place(editor) }))
    }

    fn button(&mut self, state: ButtonState) -> &mut Self {
        self.then(move |editor| {
            send(editor, OsEvent::MouseInput { button: MouseButton::Left, state })
        })
    }

    pub fn click_at(&mut self, place: impl Place) -> &mut Self {
        self.point_at(place).button(ButtonState::Pressed).button(ButtonState::Released)
    }

    pub fn drag(&mut self, from: impl Place, to: impl Place) -> &mut Self {
        self.point_at(from).button(ButtonState::Pressed).point_at(to).button(ButtonState::Released)
    }

    /// Presses a button, even one that another window covers.
    pub fn press(&mut self, name: &'static str) -> &mut Self {
        self.until(&format!("there is a button {name}"), move |editor| {
            let button = widget(editor, name);
            editor.engine.user_interfaces.first().post(button, ButtonMessage::Click);
            button.is_some()
        })
    }

    pub fn double_click_asset(&mut self, path: &'static str) -> &mut Self {
        self.then(move |editor| {
            let resources = editor.engine.resource_manager.clone();
            let sender = editor.message_sender.clone();
            let ui = editor.engine.user_interfaces.first_mut();
            let item = AssetItemBuilder::new(WidgetBuilder::new().with_visibility(false));
            let item = item.with_path(path).build(resources, sender, &mut ui.build_ctx());
            ui.post(item, WidgetMessage::DoubleClick { button: MouseButton::Left });
        })
    }

    /// Replaces the text of the field with this name.
    pub fn type_in(&mut self, name: &'static str, text: &'static str) -> &mut Self {
        self.retype(move |field| field.name() == name, text)
    }

    /// Replaces the text of the field that shows `old`.
    pub fn type_in_inspector(&mut self, old: &'static str, text: &'static str) -> &mut Self {
        self.retype(move |field| field.text() == old, text)
    }

    fn retype(
        &mut self,
        is_it: impl Fn(&TextBox) -> bool + 'static,
        text: &'static str,
    ) -> &mut Self {
        self.until(&format!("there is a field for {text}"), move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut fields = ui.nodes().iter().filter_map(|widget| widget.cast::<TextBox>());
            let field = fields.find(|field| field.is_globally_visible() && is_it(field));
            field.inspect(|field| ui.send(field.handle(), WidgetMessage::Focus)).is_some()
        });
        self.then(move |editor| {
            for (button, text) in [(KeyCode::KeyA, text), (KeyCode::Enter, "")] {
                let (state, text) = (ButtonState::Pressed, text.to_owned());
                send(editor, OsEvent::KeyboardInput { button, state, text });
            }
        })
    }

    /// Runs `steps`, which must change `state` by one command. Undoes it and does it again.
    pub fn undoably(
        &mut self,
        state: fn(&mut Editor) -> String,
        steps: impl FnOnce(&mut Self),
    ) -> &mut Self {
        let seen = Rc::new(RefCell::new(Vec::new()));
        let note = || {
            let seen = seen.clone();
            move |editor: &mut Editor| seen.borrow_mut().push(state(editor))
        };
        steps(self.then(note()));
        self.then(note());
        for message in [Message::UndoCurrentSceneCommand, Message::RedoCurrentSceneCommand] {
            self.then(|editor| editor.message_sender.send(message)).then(note());
        }
        self.then(move |_| {
            let [before, done, undone, redone] = &seen.borrow()[..] else { panic!() };
            assert_ne!(before, done);
            assert_eq!([before, done], [undone, redone]);
        })
    }
}
