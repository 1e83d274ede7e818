// Who may talk to the server, and how much.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace troupe::inspect {

inline constexpr std::size_t max_message_size = std::size_t{1} << 20;
inline constexpr std::size_t max_connections = 32;

/// 128 random bits, in hexadecimal.
std::string make_token();

struct Verdict {
    std::string_view refusal{}; ///< Empty if the request may go on.
    std::string_view path{};    ///< What follows the token and its slash, without any query.
};

/// `origin` is empty if the request has none.
Verdict judge(std::string_view host, std::string_view origin, std::string_view target, std::string_view token);

/// A bucket that drips full.
class RateLimit {
public:
    /// False if a message is one too many.
    bool admit(std::chrono::steady_clock::time_point now);

private:
    static constexpr double per_second = 1000;
    static constexpr double burst = 2000;

    double allowance_ = burst;
    std::chrono::steady_clock::time_point last_;
};

} // namespace troupe::inspect
