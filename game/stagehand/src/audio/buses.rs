//! The player's volumes on a scene's own Sound nodes, by the gains of the scene's buses.

use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{graph::Graph, Scene, SceneContainer},
};
use fyrox_sound::bus::AudioBus;

/// A bus of this name has the volume of music. Every other has that of effects.
const MUSIC_BUS: &str = "Music";

/// All sound goes through the primary bus, so that is never quite shut while music is to be heard.
const LEAST_GAIN: f32 = 1e-6;

#[derive(Clone, Copy)]
struct Gain {
    own: f32,
    set: f32,
}

#[derive(Default)]
pub(super) struct SceneBuses(FxHashMap<(Handle<Scene>, Handle<AudioBus>), Gain>);

impl SceneBuses {
    pub fn apply(&mut self, music: f32, effects: f32, scenes: &SceneContainer) {
        self.0.retain(|(scene, _), _| scenes.is_valid_handle(*scene));
        if self.0.is_empty() && music == 1.0 && effects == 1.0 {
            return;
        }
        for (handle, scene) in scenes.pair_iter().filter(|(_, scene)| *scene.enabled) {
            self.scale(handle, &scene.graph, music, effects);
        }
    }

    /// Gives the buses their own gains back, until the next update.
    pub fn restore(&mut self, scene: Handle<Scene>, graph: &Graph) {
        self.scale(scene, graph, 1.0, 1.0);
    }

    fn scale(&mut self, scene: Handle<Scene>, graph: &Graph, music: f32, effects: f32) {
        let mut sound = graph.sound_context.state();
        let buses = sound.bus_graph_mut();
        let primary = buses.primary_bus_handle();
        let is_music = |bus: &AudioBus| bus.name().eq_ignore_ascii_case(MUSIC_BUS);
        let has_music = music > 0.0 && buses.buses_iter().any(is_music);
        let effects = if has_music { effects.max(LEAST_GAIN) } else { effects };
        for (handle, bus) in buses.buses_pair_iter_mut() {
            let factor = match is_music(bus) {
                true if handle == primary => music,
                true => music / effects.max(LEAST_GAIN),
                false if handle == primary => effects,
                false => continue,
            };
            // A gain that is not what was set has been changed by the game.
            let known = self.0.get(&(scene, handle)).filter(|gain| gain.set == bus.gain());
            let own = known.map_or(bus.gain(), |gain| gain.own);
            bus.set_gain(own * factor);
            self.0.insert((scene, handle), Gain { own, set: own * factor });
        }
    }
}
