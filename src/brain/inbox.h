// An agent's last few messages, which lie in its block. They are numbered, so that each listener keeps its own place.
#pragma once

#include "program.h"

#include <span>

namespace troupe::brain::detail {

struct Letter {
    Tick sent = 0;
    EntityId sender{};
    std::uint32_t number = 0;
    std::uint16_t topic = 0;
    bool is_taken = false; ///< By a Receive.
    Cell value{};
};

struct InboxHead {
    std::uint32_t count = 0;
    std::uint32_t next = 0;    ///< The number of the next message.
    std::uint32_t fresh = 0;   ///< The first that a new listener hears.
    std::uint32_t dropped = 0; ///< Before they could be read.
};

/// Only for a program with an inbox_capacity.
class Inbox {
public:
    explicit Inbox(Brain brain) : brain_(brain) {}

    static std::size_t bytes(std::size_t capacity) { return sizeof(InboxHead) + capacity * sizeof(Letter); }

    InboxHead& head() const { return brain_.at<InboxHead>(brain_.program->inbox_offset); }
    /// The oldest first.
    std::span<Letter> letters() const {
        return {&brain_.at<Letter>(brain_.program->inbox_offset + sizeof(InboxHead)), head().count};
    }
    Message message(const Letter& letter) const {
        return {brain_.program->topics[letter.topic].name, letter.sender, letter.value};
    }
    /// Whether it is still to be heard or received.
    bool is_unread(const Letter& letter) const {
        return brain_.program->topics[letter.topic].is_mail ? !letter.is_taken : letter.number >= head().fresh;
    }

    /// A full inbox drops its oldest message that has been read, or else its oldest.
    void add(Letter letter) const;
    /// Moves a listener past a message that it acts on, which nodes entered from now on do not hear again.
    void consume(Listener& listener, const Letter& letter) const {
        listener.next = letter.number + 1;
        head().fresh = std::max(head().fresh, listener.next);
    }

private:
    Brain brain_;
};

} // namespace troupe::brain::detail
