#include "core/wire/signature.h"

#include <QMessageAuthenticationCode>

namespace leto {

std::string signRead(std::string_view secret, std::string_view timestamp, std::string_view target)
{
    const std::string message = std::string(timestamp).append("\n").append(target);
    return QMessageAuthenticationCode::hash(QByteArray::fromStdString(message),
                                            QByteArray(secret.data(), std::ssize(secret)), QCryptographicHash::Sha1)
        .toBase64()
        .toStdString();
}

} // namespace leto
