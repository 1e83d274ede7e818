// A callback parameter that never allocates.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace troupe {

template <class Signature>
class FunctionRef;

/// Refers to a callable without owning it: use it for parameters, and do not store it.
template <class Returned, class... Args>
class FunctionRef<Returned(Args...)> {
public:
    template <class Callable>
        requires(!std::same_as<Callable, FunctionRef> && std::is_invocable_r_v<Returned, const Callable&, Args...>)
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* target, Args... args) -> Returned {
              return (*static_cast<const Callable*>(target))(std::forward<Args>(args)...);
          }) {}

    Returned operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

private:
    const void* callable_;
    Returned (*call_)(const void*, Args...);
};

} // namespace troupe
