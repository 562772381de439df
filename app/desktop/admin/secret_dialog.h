#pragma once

#include <QString>

class QWidget;

namespace leto {

/// Shows a secret that has just been issued and cannot be shown again. The texts are plain.
void showIssuedSecret(const QString &heading, const std::string &secret, const QString &advice, QWidget *parent);

} // namespace leto
