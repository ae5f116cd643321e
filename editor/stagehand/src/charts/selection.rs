//! A part of a chart as the editor's selection, and the one command that changes a chart.

use super::{contents, edits};
use fyrox::{
    core::{futures::executor::block_on, log::Log, reflect::Reflect},
    engine::Engine,
    gui::inspector::{PropertyAction, PropertyChanged},
    scene::SceneContainer,
};
use fyrox_stagehand::chart::{ChartProblem, ChartResource, Statechart};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    message::MessageSender,
    scene::{
        commands::ChangeSelectionCommand, controller::SceneController, EntityInfo, Selection,
        SelectionContainer,
    },
    Message,
};

/// By rows of the chart's states, and of a state's transitions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Part {
    #[default]
    Whole,
    State(usize),
    Transition(usize, usize),
}

impl Part {
    pub fn of(problem: &ChartProblem) -> Self {
        match (problem.state, problem.transition) {
            (Some(row), Some(number)) => Self::Transition(row, number),
            (Some(row), None) => Self::State(row),
            (None, _) => Self::Whole,
        }
    }

    /// `None` if the chart has no such part.
    pub fn within(self, chart: &mut Statechart) -> Option<&mut dyn Reflect> {
        Some(match self {
            Self::Whole => chart,
            Self::State(row) => chart.states.get_mut(row)?,
            Self::Transition(row, number) => {
                chart.states.get_mut(row)?.transitions.get_mut(number)?
            }
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ChartSelection {
    pub chart: ChartResource,
    pub part: Part,
    pub is_read_only: bool,
}

impl ChartSelection {
    pub fn select(&self, part: Part) -> ChangeSelectionCommand {
        ChangeSelectionCommand::new(Selection::new(Self { part, ..self.clone() }))
    }

    /// Makes one step that can be undone, if `edit` changes anything. It returns the part to select.
    pub fn change(
        &self,
        name: &'static str,
        sender: &MessageSender,
        edit: impl FnOnce(&mut Statechart) -> Part,
    ) {
        let Some(before) = contents(&self.chart).filter(|_| !self.is_read_only) else { return };
        let mut after = before.clone();
        let selection = self.select(edit(&mut after));
        if after != before {
            sender.do_command(SwapChart {
                name,
                resource: self.chart.clone(),
                other: after,
                selection,
            });
        }
    }

    fn change_field(&self, path: &str, action: PropertyAction, sender: &MessageSender) {
        self.change("Edit Chart", sender, |chart| {
            let before = chart.clone();
            if let Some(part) = self.part.within(chart) {
                action.apply(path, part, &mut |_| ());
            }
            edits::drop_placeholder_event(chart, self.part);
            if let Err(refusal) = edits::follow_renames(&before, chart) {
                Log::warn(refusal);
                *chart = before;
                sender.send(Message::ForceSync);
            }
            self.part
        });
    }
}

impl SelectionContainer for ChartSelection {
    fn len(&self) -> usize {
        1
    }

    fn first_selected_entity(
        &self,
        _: &dyn SceneController,
        _: &SceneContainer,
        show: &mut dyn FnMut(EntityInfo),
    ) {
        if let Some(entity) =
            contents(&self.chart).as_mut().and_then(|chart| self.part.within(chart))
        {
            show(EntityInfo {
                entity,
                has_inheritance_parent: false,
                read_only: self.is_read_only,
            });
        }
    }

    fn on_property_changed(
        &mut self,
        _: &mut dyn SceneController,
        change: &PropertyChanged,
        _: &mut Engine,
        sender: &MessageSender,
    ) {
        self.change_field(
            &change.path(),
            PropertyAction::from_field_action(&change.action),
            sender,
        );
    }

    fn paste_property(&mut self, path: &str, value: &dyn Reflect, sender: &MessageSender) {
        if let Some(value) = value.try_clone_box() {
            self.change_field(path, PropertyAction::Modify { value }, sender);
        }
    }

    fn provide_docs(&self, _: &dyn SceneController, _: &Engine) -> Option<String> {
        Some(self.part.within(&mut contents(&self.chart)?)?.doc().to_owned())
    }
}

/// Swaps the whole chart, so that any edit undoes exactly. `EditedFiles` writes the file.
#[derive(Debug)]
struct SwapChart {
    name: &'static str,
    resource: ChartResource,
    other: Statechart,
    selection: ChangeSelectionCommand,
}

impl CommandTrait for SwapChart {
    /// It leaves nothing unsaved in the scene.
    fn is_significant(&self) -> bool {
        false
    }

    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        // The editor may be reading the file again, as it has just been written.
        let _ = block_on(self.resource.clone());
        if let Some(chart) = self.resource.state().data() {
            std::mem::swap(chart, &mut self.other);
        }
        self.selection.execute(context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
