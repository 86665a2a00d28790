"""Names that can only belong to something on the home network."""

_DOMAINS = ("", "local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box", "speedport.ip")


def is_home_domain(domain: str) -> bool:
    """Whether it is what a router adds to a name. Nobody else can have a name under one of those."""
    return domain in _DOMAINS or domain.endswith((".internal", ".home.arpa"))
