// Arrays that can get very long, and must not waste as much again.
#pragma once

#include <cstddef>
#include <cstdint>

namespace troupe {

/// Before adding to arrays that can get very long: they grow by a sixteenth, and not twofold.
void make_room_sparingly(auto&... arrays) {
    constexpr std::size_t few = 1024;
    ((arrays.size() == arrays.capacity() && arrays.size() >= few ? arrays.reserve(arrays.size() + arrays.size() / 16)
                                                                 : void()),
     ...);
}

/// Lengthens an array that goes by the indices of ids until it holds one, as sparingly.
template <class Array>
void extend_to(Array& array, std::uint32_t index, const typename Array::value_type& blank = {}) {
    if (index >= array.capacity()) array.reserve(index + index / 16 + 64);
    if (index >= array.size()) array.resize(index + 1, blank);
}

/// Clears a list, which gives its room back if it has just held a multitude.
template <class List>
void empty_sparingly(List& list) {
    constexpr std::size_t many = 4096;
    if (list.size() > many) list = List{list.get_allocator()};
    list.clear();
}

} // namespace troupe
