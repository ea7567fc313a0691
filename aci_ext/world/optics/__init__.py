"""What a real camera does to a picture: noise, changing light, tone curves and a wrong pose."""
