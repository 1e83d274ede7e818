// Waves of generated agents in a world. docs/spawning.md is the manual.
#pragma once

#include <troupe/brain/value.h>
#include <troupe/spawn/director.h>

namespace troupe {

/// The stats `health`, `speed`, `damage` and `projectile_speed` replace those of the template. A skill's carrier is a
/// weapon, and its effect one of combat's.
struct WavePlan {
    spawn::WavesDef waves{}; ///< Its points are the level's.
    spawn::GeneratorDef roster{};
    std::string template_name{};
    std::string boss_template{};
    float smallest = 1;
    float keep_away = 0;

    /// Whether each effect helps is taken from its name.
    Result<spawn::Generator> generator() const;
    void fields(auto& f) {
        waves.fields(f);
        f("template", template_name, Help{"From which they are spawned, unless a trait names another"});
        f("boss_template", boss_template, Help{"By default the same"});
        f("smallest", smallest, Range{0.1f, 1.0f},
          Help{"The share of the template's size with no health; it has all with the most of any type"});
        f("keep_away", keep_away, Range{0.0f, 1e4f}, Help{"Metres from any other agent within which none rises"});
    }
};

struct WaveStatus {
    int wave = 0; ///< 0 before the first.
    double budget = 0;
    bool has_boss = false;
    std::size_t alive = 0;
    int points_left = 0; ///< For those who have yet to rise.
    bool is_over = false;
};

/// Something that was rolled for an agent. It is also the first value of any key of that name.
struct Trait {
    std::string name{};
    brain::Value value{};
};

} // namespace troupe
