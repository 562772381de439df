#pragma once

#include "core/client/capabilities.h"
#include "core/model/records/catalog.h"

/// Why something would be refused, as a sentence for a disabled control; empty if it would not. The service decides.
namespace leto {

class Workspace;

/// The role's name in the user's language.
QString titleOf(Role role);

/// The server cannot be reached, or does not accept the user's credential.
QString whyUnreachable(const Workspace &workspace);

/// As above, or the user lacks the role.
QString whyNot(const Workspace &workspace, Role role, const Scope &scope);
QString whyNot(const Workspace &workspace, Role role, std::span<const Address> addresses);

/// As above, or the user has the role on nothing at all.
QString whyNotAnywhere(const Workspace &workspace, Role role);

/// As whyUnreachable(), or the user's role or token does not reveal the secrets there.
QString whyNotRevealing(const Workspace &workspace, const Scope &scope);

/// The backend lacks the feature.
QString whyNot(const Workspace &workspace, Feature feature);

/// One of the environments requires approval by another person.
QString whyApprovalIsNeeded(const Catalog &catalog, std::span<const Address> addresses);

/// One of the namespaces is frozen at that time.
QString whyFrozen(const Catalog &catalog, std::span<const Address> addresses, Time time = currentTime());

/// Why a change to these cannot be released now, and without a proposal.
QString whyNotSubmit(const Workspace &workspace, std::span<const Address> addresses);

/// Of the sets of a change, or the targets of a proposal.
template<typename Part>
std::vector<Address> addressesOf(const std::vector<Part> &parts)
{
    std::vector<Address> addresses;
    addresses.reserve(parts.size());
    for (const Part &part : parts)
        addresses.push_back(part.address);
    return addresses;
}

} // namespace leto
