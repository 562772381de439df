#pragma once

#include "core/model/records/proposal.h"

namespace leto {

/// What a link to a proposal names. Anyone can have written it.
struct ProposalLink {
    /// An http or https URL.
    QString server;
    ProposalId id = 0;

    /// Whether the text has the scheme of one, be it well formed or not.
    static bool isMeant(const QString &text);
    /// Reads SERVER/proposals/ID, or that percent-encoded in leto://open?proposal=.
    static Result<ProposalLink> parse(const QString &text);

    /// Whether that is the location of its server.
    bool isOn(const QString &location) const;
};

} // namespace leto
