// sim --watch: keeps a run to real time, tells what its agents say, and reloads the files that are edited.
#pragma once

#include "run/metronome.h"
#include "run/reloader.h"

namespace troupe::cli {

class Watch {
public:
    Watch(scenario::Scenario& scenario, World& world) : world_(&world), reloader_(scenario, world) {}

    /// After each step.
    void follow();

private:
    World* world_;
    Metronome metronome_;
    Reloader reloader_;
};

} // namespace troupe::cli
