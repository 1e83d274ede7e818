#include <troupe/core/detail/agenda.h>
#include <troupe/core/detail/growth.h>
#include <troupe/core/entities.h>

#include <utility>

namespace troupe {

void Agenda::set(EntityId id, Tick due) {
    extend_to(places_, id.index, absent);
    const std::uint32_t place = std::exchange(places_[id.index], absent);
    if (due != never) {
        if (place == absent) extend_to(heap_, static_cast<std::uint32_t>(heap_.size()));
        return sift(place != absent ? place : heap_.size() - 1, {due, id});
    }
    if (place == absent) return;
    const Entry last = heap_.back();
    heap_.pop_back();
    if (place < heap_.size()) sift(place, last);
}

EntityId Agenda::take_due(Tick now) {
    if (heap_.empty() || heap_.front().due > now) return {};
    const EntityId first = heap_.front().id;
    set(first, never);
    return first;
}

void Agenda::put(std::size_t place, const Entry& entry) {
    heap_[place] = entry;
    places_[entry.id.index] = static_cast<std::uint32_t>(place);
}

void Agenda::sift(std::size_t place, Entry entry) {
    for (; place > 0 && entry < heap_[(place - 1) / 2]; place = (place - 1) / 2) put(place, heap_[(place - 1) / 2]);
    for (std::size_t child = 2 * place + 1; child < heap_.size(); child = 2 * place + 1) {
        if (child + 1 < heap_.size() && heap_[child + 1] < heap_[child]) ++child;
        if (entry < heap_[child]) break;
        put(place, heap_[child]);
        place = child;
    }
    put(place, entry);
}

} // namespace troupe
