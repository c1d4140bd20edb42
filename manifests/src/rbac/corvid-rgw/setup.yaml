# Gateways need nothing of the API server.
