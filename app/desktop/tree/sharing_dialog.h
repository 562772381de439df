#pragma once

#include "core/model/address.h"

class QWidget;

namespace leto {

class Workspace;

/// Why the user cannot make the namespace public, or private if it is public; empty if they can.
QString whyNotShare(const Workspace &workspace, const Address &address);
/// Says what it means, and then makes the namespace's name public or private.
void askToShare(Workspace &workspace, const Address &address, QWidget *parent);

/// Why no public namespace can be overridden; empty if one can.
QString whyNotOverride(const Workspace &workspace);

} // namespace leto
