#pragma once

#include "core/model/address.h"
#include "core/model/records/proposal.h"

/// The errors for stored things that are not what was written.
namespace leto::store {

inline Failure damagedRelease(const Address &address, ReleaseNumber number)
{
    return failAsDamaged(QObject::tr("The store is damaged at release %1 of %2"), number, address.toString());
}

inline Failure damagedGray(const Address &address)
{
    return failAsDamaged(QObject::tr("The store is damaged at the gray change of %1"), address.toString());
}

inline Failure damagedProposal(ProposalId id)
{
    return failAsDamaged(QObject::tr("The store is damaged at proposal %1"), id);
}

} // namespace leto::store
