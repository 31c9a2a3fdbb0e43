# It signs in as the Azure CLI does. Name the subscription in ARM_SUBSCRIPTION_ID.
provider "azurerm" {
  features {}
}
