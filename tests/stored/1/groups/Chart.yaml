apiVersion: v2
name: groups
version: 1.0.0
