"""Deep Dark Wood: mice, five trees and a hazelnut."""
