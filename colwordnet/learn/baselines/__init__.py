"""The methods of Espinosa-Anke et al. (2016)."""
