// Posting and hearing messages.
#include "nodes/messages.h"

#include <algorithm>

namespace troupe::brain {

using namespace detail;

void Inbox::add(Letter letter) const {
    if (head().count == brain_.program->inbox_capacity) {
        const std::span<Letter> all = letters();
        auto spent = std::ranges::find_if_not(all, [&](const Letter& old) { return is_unread(old); });
        if (spent == all.end()) {
            spent = all.begin();
            ++head().dropped;
        }
        std::shift_left(spent, all.end(), 1);
        --head().count;
    }
    letter.number = head().next++;
    ++head().count;
    letters().back() = letter;
}

std::uint32_t Program::find_topic(std::string_view name) const {
    for (std::uint32_t topic = 0; topic < topics.size(); ++topic) {
        if (topics[topic].name.text() == name) return topic;
    }
    return Topic::none;
}

bool Runner::deliver(const Message& message) {
    const std::uint32_t topic = program_.find_topic(message.topic.text());
    if (topic == Topic::none) return false;
    Message kept = message;
    if (kept.value.type == Type::name) kept.value = to_cell(keep(kept.value.as<Name>().text()));
    for (const std::uint32_t node : program_.topics[topic].reactions)
        object_of<Reaction>(program_.nodes[node]).react(*this, kept);
    if (program_.topics[topic].is_heard) {
        Inbox{brain()}.add(
            {.sent = now(), .sender = kept.sender, .topic = static_cast<std::uint16_t>(topic), .value = kept.value});
    }
    return true;
}

void Context::post(const Message& message) { Runner::of(*this).deliver(message); }

Listener Context::listen() const {
    const Brain brain = Runner::of(*this).brain();
    return {brain.program->inbox_capacity > 0 ? Inbox{brain}.head().fresh : 0};
}

std::optional<Message> Context::hear(Listener& listener, const Topic& topic) {
    if (!topic.given()) return std::nullopt;
    const Inbox inbox{Runner::of(*this).brain()};
    for (const Letter& letter : inbox.letters()) {
        if (letter.number < listener.next || letter.topic != topic.index) continue;
        inbox.consume(listener, letter);
        return inbox.message(letter);
    }
    return std::nullopt;
}

} // namespace troupe::brain
