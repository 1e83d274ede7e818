// One call of a script for one agent. What it does is held back until it has returned, so a failure changes nothing.
#pragma once

#include <troupe/brain/context.h>
#include <troupe/nodes/actor.h>

#include <span>
#include <string>
#include <vector>

namespace troupe::script {

/// A port or a key under the name by which a script knows it.
struct Slot {
    std::string name{};
    brain::AnyOut port{};
    bool is_writable = true;
    bool is_number = false; ///< It reads as a float even if it holds an integer.
};

/// What a node shows its script.
struct Surface {
    std::vector<Slot> slots{};
    std::vector<std::string> host_methods{}; ///< The methods of `entity` that become tasks for the host.
};

struct Deed {
    enum class Kind : std::uint8_t { write, log, state, send, broadcast, tell_host, noise, move, stop, face };

    Kind kind = Kind::write;
    const Slot* slot = nullptr;
    brain::Name text{};
    brain::Cell value{};
    EntityId other{};
    float amount = 0;
    nodes::Audience audience{};
};

class Call {
public:
    /// `deeds` is scratch memory.
    Call(brain::Context& caller, const Surface& shown, std::vector<Deed>& deeds)
        : context(caller), surface(shown), random(caller.random()), deeds_(deeds) {
        deeds.clear();
    }

    /// Null if there is none.
    const Slot* find(std::string_view name) const;
    brain::Cell read(const Slot& slot) const;
    /// False once there are too many.
    bool add(const Deed& deed);
    bool has_set_off() const;
    void commit() const;

    brain::Context& context;
    const Surface& surface;
    Random random;

private:
    void act(const Deed& deed, nodes::Actor& actor) const;

    std::vector<Deed>& deeds_;
};

inline constexpr std::size_t max_deeds = 256;

} // namespace troupe::script
