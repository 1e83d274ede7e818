// What a node can reach while it runs for one agent.
#pragma once

#include <troupe/brain/ports.h>
#include <troupe/core/ids.h>
#include <troupe/core/random.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>
#include <type_traits>

namespace troupe::brain {

struct Trace;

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

/// Word from an agent, the host or a flow graph. One with only a topic is what other engines call a signal.
struct Message {
    Name topic{};
    EntityId sender{}; ///< May be null.
    Cell value{};
};

/// How far a node has followed the inbox. Make it with Context::listen() on entry, and keep it in the State.
struct Listener {
    std::uint32_t next = 0;

    void fields(auto& f) { f("next", next); }
};

/// A mistake in a behaviour that shows only when it runs. The node fails, and everything else goes on.
struct Fault {
    Name file{};
    int line = 0;
    Name cause{};
};

/// Takes what one agent's tick has to tell. Its texts last until Brains::tidy() or a change of tree.
class Outlet {
public:
    virtual void log(Name message) = 0;
    /// The agent names what it is doing.
    virtual void set_state(Name state) = 0;
    /// For Brains::post(), once every agent has ticked.
    virtual void send(EntityId to, const Message& message) = 0;
    virtual void report(const Fault& fault) = 0;

protected:
    ~Outlet() = default;
};

/// What the caller lends to one agent's tick.
struct Environment {
    static constexpr int unlimited = std::numeric_limits<int>::max();

    Clock clock;
    Random& random; ///< The agent's own stream.
    Host host{};
    Outlet* outlet = nullptr; ///< Null: nobody is told.
    /// The nodes that the tick may enter. After those the tree is suspended between two nodes until the next.
    int budget = unlimited;
    Trace* trace = nullptr; ///< Gets what the tick does.
    /// Ticks that Brains::next_event() allows a node which cannot tell.
    Tick poll = 1;
    bool is_simplified = false;    ///< The agent is below full detail.
    std::size_t* visits = nullptr; ///< Grows by one for each node that runs.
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
    bool is_simplified() const { return environment_.is_simplified; }
    /// For a next_event() that cannot tell.
    Tick next_poll() const { return now() + environment_.poll; }
    Random& random() const { return environment_.random; }
    /// For a tree that a node runs within its own.
    Environment nested() const {
        Environment inner = environment_;
        inner.trace = nullptr;
        return inner;
    }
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
        write(port.binding, to_cell(value));
    }
    template <class T>
    void unset(const Out<T>& port) {
        write(port.binding, {});
    }
    template <Direction Way>
    Cell get(const AnyPort<Way>& port) const {
        return read(port.binding);
    }
    /// False, and nothing changes, if the key cannot hold the value. An empty Cell unsets it.
    bool set(const AnyOut& port, const Cell& value) { return write(port.binding, value); }
    /// The value as the key would hold it; none if it cannot.
    std::optional<Cell> fit(const AnyOut& port, const Cell& value) const;
    /// A copy of a text that lasts while a key or a message holds it. Only a text that is new allocates.
    Name keep(std::string_view text);

    /// Unset if the port was left out, a key that it needs is unset, or it fails, which is a Fault.
    Cell evaluate(const Expression& code);
    /// Whether the value is set, and is not false, zero or empty.
    bool holds(const Expression& code);

    /// Puts a message in the agent's own inbox, at once.
    void post(const Message& message);
    /// Starts after the messages that earlier ticks had, and after any that has just been heard.
    Listener listen() const;
    /// The next message on a topic that this listener has not heard. It stays in the inbox for others.
    std::optional<Message> hear(Listener& listener, const Topic& topic);

    /// Never null. It drops what it is told if the caller gave none.
    Outlet& outlet() const;
    void fault(std::string_view file, int line, std::string_view cause) {
        outlet().report({keep(file), line, keep(cause)});
    }

protected:
    Context(EntityId self, const Environment& environment, std::byte* block)
        : block_(block), environment_(environment), self_(self) {}
    ~Context() = default;

    std::byte* block() const { return block_; }
    Cell read(const detail::Binding& port) const {
        if (port.key == detail::Binding::no_key) return port.literal;
        Cell cell;
        std::memcpy(static_cast<void*>(&cell), block_ + port.offset, sizeof cell);
        return cell;
    }
    bool write(const detail::Binding& port, const Cell& value);
    const Environment& environment() const { return environment_; }

private:
    std::byte* block_;
    const Environment& environment_;
    EntityId self_;
};

} // namespace troupe::brain
