"""What articles do these files hold?"""
