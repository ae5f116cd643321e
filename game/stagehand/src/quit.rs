//! The ways that a game is ended from outside.

use fyrox::{
    event::{Event, WindowEvent},
    plugin::PluginContext,
};

/// Whether the system may end the program after this event, with no further callback: at Cmd+Q on
/// macOS, once a phone has sent the game to the background, or once a browser has hidden its tab.
pub(crate) fn may_be_last(event: &Event<()>) -> bool {
    let is_hidden = matches!(event, Event::WindowEvent { event: WindowEvent::Occluded(true), .. });
    matches!(event, Event::LoopExiting | Event::Suspended)
        || (is_hidden && cfg!(target_arch = "wasm32"))
}

/// While a system has something to write at the end, SIGTERM, SIGINT and SIGHUP quit the game in
/// the usual way. A second signal kills it.
#[derive(Default)]
pub(crate) struct QuitOnSignal(Option<signals::Listener>);

impl QuitOnSignal {
    /// Call in each update. That is the executor's code, which a hot reload never unloads.
    pub fn update(&mut self, has_work: bool, ctx: &PluginContext) {
        if !has_work {
            self.0 = None;
        } else if self.0.get_or_insert_with(signals::Listener::start).has_heard() {
            ctx.loop_controller.exit();
        }
    }
}

#[cfg(any(unix, windows))]
mod signals {
    use fyrox::core::log::Log;
    use signal_hook::{consts, flag};
    use std::sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
        Arc, LazyLock,
    };

    const SIGNALS: &[i32] = &[
        consts::SIGTERM,
        consts::SIGINT,
        #[cfg(unix)]
        consts::SIGHUP,
    ];

    /// Signals belong to the process, so this is shared by all its engines.
    #[derive(Default)]
    struct Flags {
        listeners: AtomicUsize,
        heard: Arc<AtomicBool>,
        /// Whether a signal has its usual effect.
        kills: Arc<AtomicBool>,
    }

    static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
        let flags = Flags::default();
        for &signal in SIGNALS {
            Log::verify(flag::register_conditional_default(signal, flags.kills.clone()));
            Log::verify(flag::register(signal, flags.kills.clone()));
            Log::verify(flag::register(signal, flags.heard.clone()));
        }
        flags
    });

    pub(super) struct Listener(());

    impl Listener {
        pub fn start() -> Self {
            FLAGS.listeners.fetch_add(1, SeqCst);
            FLAGS.kills.store(FLAGS.heard.load(SeqCst), SeqCst);
            Self(())
        }

        pub fn has_heard(&self) -> bool {
            FLAGS.heard.load(SeqCst)
        }
    }

    impl Drop for Listener {
        fn drop(&mut self) {
            if FLAGS.listeners.fetch_sub(1, SeqCst) == 1 {
                FLAGS.kills.store(true, SeqCst);
            }
        }
    }
}

/// A browser has no signals.
#[cfg(not(any(unix, windows)))]
mod signals {
    pub(super) struct Listener;

    impl Listener {
        pub fn start() -> Self {
            Self
        }

        pub fn has_heard(&self) -> bool {
            false
        }
    }
}
