#include "guards.h"

#include <algorithm>
#include <random>
#include <utility>

namespace troupe::inspect {
namespace {

// The name is what a page from elsewhere cannot fake by pointing its own at loopback. Any port will do, since a
// tunnel may change it.
bool is_loopback(std::string_view host) {
    const std::size_t colon = std::min(host.find(':'), host.size());
    const std::string_view name = host.substr(0, colon);
    return (name == "127.0.0.1" || name == "localhost") &&
           host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
}

// It takes as long wherever the two differ.
bool is_same_secret(std::string_view given, std::string_view token) {
    if (given.size() != token.size()) return false;
    int difference = 0;
    for (std::size_t i = 0; i < token.size(); ++i) difference |= given[i] ^ token[i];
    return difference == 0;
}

} // namespace

std::string make_token() {
    constexpr std::string_view digits = "0123456789abcdef";
    std::random_device entropy;
    std::string token(32, '0');
    for (char& digit : token) digit = digits[entropy() % digits.size()];
    return token;
}

Verdict judge(std::string_view host, std::string_view origin, std::string_view target, std::string_view token) {
    if (!is_loopback(host)) return {"This server answers only to 127.0.0.1 and localhost."};
    if (!origin.empty() && origin != std::string{"http://"}.append(host))
        return {"This server answers only its own page."};
    target = target.substr(0, target.find('?'));
    const std::size_t slash = target.find('/', 1);
    if (!target.starts_with('/') || slash == std::string_view::npos ||
        !is_same_secret(target.substr(1, slash - 1), token))
        return {"Open the whole address that Troupe printed, up to its last slash. It changes with every start."};
    return {.path = target.substr(slash + 1)};
}

bool RateLimit::admit(std::chrono::steady_clock::time_point now) {
    const double seconds = std::chrono::duration<double>{now - std::exchange(last_, now)}.count();
    allowance_ = std::min(allowance_ + seconds * per_second, burst) - 1;
    return allowance_ >= 0;
}

} // namespace troupe::inspect
