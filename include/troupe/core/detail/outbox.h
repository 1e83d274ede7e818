// How a parallel phase hands on what concerns others, in an order that does not depend on the threads.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <vector>

namespace troupe {

/// One list for each chunk of a parallel_for. Lists keep their memory, so a steady state allocates nothing.
template <class T>
class Outbox {
public:
    explicit Outbox(std::pmr::memory_resource* memory) : lists_(memory) {}

    /// Before the loop: makes sure of `chunks` lists, and gives each new one room for `expected` items.
    void prepare(std::size_t chunks, std::size_t expected) {
        while (lists_.size() < chunks) lists_.emplace_back().reserve(expected);
    }
    /// During the loop: the list that only this chunk writes.
    std::pmr::vector<T>& operator[](std::size_t chunk) { return lists_[chunk]; }
    /// After the loop: hands every item to `take` in the order of the chunks, and empties the lists.
    void drain(const auto& take) {
        for (auto& list : lists_) {
            for (const T& item : list) take(item);
            list.clear();
        }
    }

private:
    std::pmr::vector<std::pmr::vector<T>> lists_;
};

} // namespace troupe
