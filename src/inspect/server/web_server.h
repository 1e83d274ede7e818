// HTTP and WebSockets on loopback, for those who know the secret. It knows nothing of what is said.
#pragma once

#include "desk.h"

namespace troupe::inspect {

using ClientId = std::uint64_t;

/// Everything is called on the server's thread.
class Site {
public:
    virtual ~Site() = default;

    virtual void join(ClientId client) = 0;
    virtual void leave(ClientId client) = 0;
    virtual void receive(ClientId client, std::string_view message) = 0;
    /// After a wake() or a message, before anybody is asked for.
    virtual void refresh() = 0;
    /// Asked only while the client has no message under way.
    virtual std::optional<std::string> next(ClientId client) = 0;
};

Result<std::unique_ptr<Server>> serve(std::unique_ptr<Site> site, int port);

} // namespace troupe::inspect
