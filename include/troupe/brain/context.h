// What a node can reach while it runs for one agent.
#pragma once

#include <troupe/brain/ports.h>
#include <troupe/core/ids.h>
#include <troupe/core/random.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>

namespace troupe::brain {

/// `skipped` means that the node did nothing, and its parent goes on as if it were not there.
enum class Status : std::uint8_t { running, success, failure, skipped };

constexpr auto enum_names(Status /*status*/) {
    return std::array<std::string_view, 4>{"running", "success", "failure", "skipped"};
}

/// A borrowed pointer that remembers its type, without RTTI.
class Host {
public:
    Host() = default;
    template <class T>
    Host(T* object) : object_(object), type_(&type_tag<T>) {}

    /// Null unless it was made from a T*.
    template <class T>
    T* get() const {
        return type_ == &type_tag<std::remove_const_t<T>> ? static_cast<T*>(object_) : nullptr;
    }

private:
    template <class T>
    static constexpr char type_tag = 0;

    void* object_ = nullptr;
    const char* type_ = nullptr;
};

/// What the caller lends to one agent's tick.
struct Environment {
    Clock clock;
    Random& random; ///< The agent's own stream.
    Host host{};
};

/// Valid during one call of a node. Agents tick in parallel, so a node changes nothing but its State and what it
/// reaches through here.
class Context {
public:
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    EntityId self() const { return self_; }
    const Clock& clock() const { return environment_.clock; }
    Tick now() const { return clock().now; }
    /// The fewest ticks that last `seconds`.
    Tick ticks(float seconds) const { return clock().ticks(seconds); }
    Random& random() const { return environment_.random; }
    /// What the host passed for this agent; null if it passed nothing, or something of another type.
    template <class T>
    T* host() const {
        return environment_.host.get<T>();
    }

    /// None if the key is unset, or the port was left out and has no default. A key's number is clamped to the
    /// port's Range.
    template <class T>
    std::optional<T> get(const In<T>& port) const {
        return detail::from_cell<T>(read(port.binding), port.binding);
    }
    template <class T>
    std::optional<T> get(const Out<T>& port) const {
        return detail::from_cell<T>(read(port.binding), port.binding);
    }
    /// Writing an equal value notifies nobody. A null agent, or a number that is not finite, unsets the key.
    template <class T>
    void set(const Out<T>& port, std::type_identity_t<T> value) {
        write(port.binding, detail::to_cell(value));
    }
    template <class T>
    void unset(const Out<T>& port) {
        write(port.binding, {});
    }

protected:
    Context(EntityId self, const Environment& environment, std::byte* block)
        : block_(block), environment_(environment), self_(self) {}
    ~Context() = default;

    std::byte* block() const { return block_; }
    detail::Cell read(const detail::Binding& port) const {
        if (port.key == detail::Binding::no_key) return port.literal;
        detail::Cell cell;
        std::memcpy(static_cast<void*>(&cell), block_ + port.offset, sizeof cell);
        return cell;
    }
    void write(const detail::Binding& port, const detail::Cell& value);

private:
    std::byte* block_;
    const Environment& environment_;
    EntityId self_;
};

} // namespace troupe::brain
