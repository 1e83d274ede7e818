// The parts of a frame that often stay as they were are shared with the frame before. Equal pointers then tell a file,
// or a page, that it has them already.
#pragma once

#include <memory>
#include <utility>

namespace troupe::inspect {

template <class T>
using Shared = std::shared_ptr<const T>;

/// `before` itself if it holds the same.
template <class T>
Shared<T> shared(T value, const Shared<T>& before = nullptr) {
    return before && *before == value ? before : std::make_shared<const T>(std::move(value));
}

} // namespace troupe::inspect
