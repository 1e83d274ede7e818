// Who is due when.
#pragma once

#include <troupe/core/ids.h>

#include <memory_resource>
#include <vector>

namespace troupe {

/// At most one tick for each entity. They come out by their ticks and then their ids, however they were put in, so an
/// agenda need not be saved.
class Agenda {
public:
    explicit Agenda(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : heap_(memory), places_(memory) {}

    /// Replaces any tick that it had. `never` takes it out, which must be done before its index is given to another.
    void set(EntityId id, Tick due);
    /// Takes out the first, if that is due by `now`; or else returns null.
    EntityId take_due(Tick now);
    std::size_t size() const { return heap_.size(); }

private:
    static constexpr std::uint32_t absent = ~0U;

    struct Entry {
        Tick due;
        EntityId id;

        auto operator<=>(const Entry&) const = default;
    };

    void put(std::size_t place, const Entry& entry);
    void sift(std::size_t place, Entry entry);

    std::pmr::vector<Entry> heap_;
    std::pmr::vector<std::uint32_t> places_; // By the index of an id.
};

} // namespace troupe
