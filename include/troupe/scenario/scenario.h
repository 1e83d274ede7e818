// From a scenario file to a running world. docs/scenario.md describes the file.
//
//     auto scenario = troupe::scenario::Scenario::load("guards/scenario.toml");
//     if (!scenario) return report(scenario.error());
//     auto world = scenario->create_world();
#pragma once

#include <troupe/core/result.h>
#include <troupe/scenario/map.h>
#include <troupe/world/world.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::brain {
class Registry;
struct Draft;
} // namespace troupe::brain

namespace troupe::scenario {

/// A level that a program makes, with the links that belong to it.
struct MadeLevel {
    Level level{};
    std::vector<LinkDef> links{};
};

/// Gives a value of `[variables]`; unset if there is none.
using Variables = FunctionRef<brain::Value(std::string_view name)>;

struct LoadOptions {
    /// Each is `KEY=VALUE` with a dotted key, such as `agents.guard.speed=2`, and wins over the file.
    std::vector<std::string> overrides{};
    const brain::Registry* nodes = nullptr; ///< Null: all_nodes(). It is copied.
    /// Its scheduler bakes the level and also steps every world, so it must outlive them.
    JobHooks hooks{};
    /// For a scenario with `level = "generated"`. It runs on the thread that loads.
    std::function<Result<MadeLevel>(std::string_view game, Variables variables)> make_level{};
    /// A folder in which the navmeshes of the last few generated levels are kept. Empty: each is baked every time.
    std::string cache{};
};

/// A scenario's immutable assets: the navmesh, the collision, the behaviours and the cast. It must outlive the worlds
/// that it creates, but may be moved. Any number of threads may create worlds at once.
class Scenario {
public:
    /// Reads the file and all that it refers to. Mistakes in the file and its behaviours come together, before the
    /// level is baked.
    static Result<Scenario> load(std::string_view path, const LoadOptions& options = {});
    /// For editors: the mistakes in a scenario's own file that show before its level is baked.
    static Result<void> check_draft(const brain::Draft& draft, const LoadOptions& options = {});
    Scenario(Scenario&&) noexcept;
    Scenario& operator=(Scenario&&) noexcept;
    ~Scenario();

    /// A world at tick 0 with the whole cast in it. The seed is the file's unless given; for `memory`, see WorldDef.
    Result<World> create_world(std::optional<std::uint64_t> seed = {},
                               std::pmr::memory_resource* memory = nullptr) const;

    /// Reads the behaviours, their scripts and the flow graphs again, and gives the edited ones to one of its worlds
    /// and to those that it creates from now on. If any is broken, nothing changes. No other thread may use the
    /// scenario meanwhile.
    Result<std::vector<brain::Restart>> reload(World& world, Report* warnings = nullptr);

    /// What reload() would say of the behaviours that read a draft, if that were saved.
    Result<void> check(const brain::Draft& draft, Report* warnings = nullptr) const;

    /// With those that its scripts and includes define, which it reads again. The draft may be empty.
    brain::Registry nodes(const brain::Draft& draft) const;
    /// One that its behaviours or scripts define. It reads their files again.
    Result<query::Query> query(std::string_view name) const;
    /// The name of the game whose rules it asks for; empty if none.
    const std::string& game() const;
    /// From `[variables]`; unset if there is none.
    brain::Value variable(std::string_view name) const;
    const NavMesh& navmesh() const;
    /// The level with its materials, for drawing. It reads any file again, and fails for a map that was baked already.
    Result<std::shared_ptr<const Level>> level() const;

    /// Why the bake kept a spot or not. It reads the level again.
    Result<bake::Explanation> explain(Vec3 point) const;
    std::uint64_t seed() const;
    /// The scenario's own file, then its level, then the others that it reads. Valid until reload().
    std::span<const std::string> files() const;
    /// The last of those, which reload() reads.
    std::span<const std::string> reloadable_files() const;

private:
    struct State;
    class Loader;
    explicit Scenario(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace troupe::scenario
