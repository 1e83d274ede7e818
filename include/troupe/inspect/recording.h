// Recordings: what every tick looked like, to be viewed with no game, and what went into it, to be run again.
//
//     auto recorder = troupe::inspect::Recorder::create("run.trec", world);
//     while (playing) {
//         world.step();
//         if (auto added = recorder->add(world); !added) report(added.error());
//     }
#pragma once

#include <troupe/inspect/presentation.h>
#include <troupe/world/probe.h>

#include <optional>
#include <vector>

namespace troupe::inspect {

class Tape;

/// What came into a tick from outside the world.
struct Inputs {
    std::optional<play::Input> player{};
    std::vector<KeyEdit> edits{}; ///< Made before it.
    std::string host{};           ///< Any bytes from which a host can repeat its own orders.

    void fields(auto& f) {
        f("player", player);
        f("edits", edits);
        f("host", host);
    }
};

/// How to make a recording's world again. A host with a world of its own leaves it empty.
struct Origin {
    std::string scenario{}; ///< A game's name, or an absolute path.
    std::string beside{};   ///< The same file as seen from the recording, for when the two are moved together.
    std::vector<std::string> overrides{};
    std::optional<std::uint64_t> seed{};
    std::string visitor{};
    bool is_loaded = false; ///< It began from a save.

    void fields(auto& f) {
        f("scenario", scenario);
        f("beside", beside);
        f("overrides", overrides);
        f("seed", seed);
        f("visitor", visitor);
        f("is_loaded", is_loaded);
    }
};

struct RecorderDef {
    Presentation presentation{};
    Origin origin{};
    /// How many agents' minds are kept: those nearest to the player, or else the first.
    int detailed_agents = 128;
    /// Whether to keep what Recording::replay() needs: a save, inputs, hashes and the collision's answers.
    bool can_replay = true;
};

/// Each tick is handed to the system as it is added, so a crash loses none. Use it on the world's thread.
class Recorder {
public:
    /// Replaces the file, and records the world as it stands.
    static Result<Recorder> create(std::string_view path, World& world, const RecorderDef& def = {});
    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    /// Finishes.
    ~Recorder();

    /// After each step. Once it has failed, it adds nothing more, and the file can be read up to there.
    Result<void> add(World& world, const Inputs& inputs = {});
    /// Marks the file as whole, and closes it.
    Result<void> finish();

private:
    struct State;
    explicit Recorder(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// Where a run first differs from its recording.
struct Divergence {
    Tick tick = 0;
    std::string agent{};              ///< Empty if all agents are as they were, and the rest of the world is not.
    std::optional<Faculty> faculty{}; ///< None if the agent is in only one of the two.
};

struct Replay {
    std::optional<Divergence> divergence{};
    /// The two worlds differed from the start, as after an edit of a behaviour, though not in what anybody senses or
    /// does. Then only that was compared, and not the inside of behaviours.
    bool is_loose = false;
};

/// A file that is read as it is needed. Use it from one thread at a time.
class Recording {
public:
    /// A file that is cut short or damaged opens up to the last tick that is whole.
    static Result<Recording> open(std::string_view path);
    /// Whether a file begins like a recording.
    static bool recognizes(std::string_view path);
    Recording(Recording&&) noexcept;
    Recording& operator=(Recording&&) noexcept;
    ~Recording();

    /// The steps that it holds.
    std::size_t ticks() const;
    int tick_rate() const;
    /// Why it ends early, such as "is cut short"; empty if it was finished.
    const std::string& flaw() const;
    bool is_damaged() const;
    const Origin& origin() const;
    /// Of the world as it began, for World::load(); empty if it cannot be replayed.
    ByteView first_save() const;

    /// Reads every tick.
    Result<void> check();
    /// Runs a world from the recording's start, and stops at the first difference. `step` must do what the host did in
    /// one tick, given its inputs, whose edits have been made. The collision's answers come from the recording.
    Result<Replay> replay(World& world, FunctionRef<void(const Inputs&)> step);

private:
    friend class Inspector;
    struct State;
    explicit Recording(std::shared_ptr<State> state);
    std::shared_ptr<Tape> tape() const;
    std::shared_ptr<State> state_;
};

} // namespace troupe::inspect
