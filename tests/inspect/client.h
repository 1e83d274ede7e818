// What a browser would say to an inspector's server, and much that it would not.
#pragma once

#include "support/json.h"

#include <troupe/core/function_ref.h>
#include <troupe/inspect/inspector.h>

#include <chrono>
#include <optional>

namespace troupe::test {

/// Asks again and again until the server's thread has got there. Throws after a minute.
void await(FunctionRef<bool()> is_done);

struct Address {
    explicit Address(const inspect::Inspector& inspector);

    int port = 0;
    std::string host; ///< With the port.
    std::string root; ///< The token, between slashes.
};

/// To the port of an address, on loopback.
class Socket {
public:
    explicit Socket(const Address& address);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();

    /// False if the other side has gone.
    bool send(std::string_view bytes) const;
    /// Fewer if the other side has gone.
    std::string receive(std::size_t count) const;
    /// Up to the empty line.
    std::string receive_head() const;

private:
    int handle_;
};

struct Request {
    std::string target{};
    std::string host{}; ///< Empty: the right one.
    std::string origin{};
    std::string method = "GET";
    bool upgrades = false;

    std::string text(const Address& address) const;
};

struct Response {
    int status = 0;
    std::string head{};
    std::string body{};
};

Response fetch(const Address& address, const Request& request);

/// A WebSocket.
class Page {
public:
    explicit Page(const inspect::Inspector& inspector);

    bool say(std::string_view message) const;
    /// Returns when the server has obeyed the order. What arrives until then is kept for next().
    void order(std::string_view message);
    /// The next packet of a type; others before it are passed over. Frames are acknowledged.
    Record next(std::string_view type);
    /// Reads to the end, and returns the code with which the server closed; 0 if it gave none.
    int closing_code();

private:
    /// None once the server has closed.
    std::optional<Record> receive();

    Socket socket_;
    std::vector<Record> unread_;
    int closing_code_ = 0;
};

} // namespace troupe::test
